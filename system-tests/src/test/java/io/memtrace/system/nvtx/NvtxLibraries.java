package io.memtrace.system.nvtx;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.cuda.SimulatedGpu;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Builds libraries against NVIDIA's own NVTX headers and the simulated driver. */
public final class NvtxLibraries {
  private static final Path HEADERS =
      Path.of(System.getenv().getOrDefault("NVTX_INCLUDE", "/usr/local/cuda/include"));

  private static String[] flags;

  private NvtxLibraries() {}

  public static void requireHeaders() {
    Machine.require(
        Files.exists(HEADERS.resolve("nvtx3/nvToolsExt.h")),
        "NVTX's headers, in the CUDA toolkit or the folder that NVTX_INCLUDE names");
  }

  /** Builds a C file of the checkout. */
  public static Path build(String source) {
    Machine.requireNativeLibrary();
    requireHeaders();
    Path folder = SimulatedGpu.libraries();
    Path file = Jvm.projectFile(source);
    Path library = folder.resolve("lib" + file.getFileName().toString().replace(".c", ".so"));
    Path jni = Path.of(System.getProperty("java.home"), "include");
    SimulatedGpu.gcc(
        library,
        "-pthread",
        "-I" + jni,
        "-I" + jni.resolve("linux"),
        "-I" + HEADERS,
        file,
        folder.resolve("libcuda.so.1"),
        "-ldl");
    return library;
  }

  /** {@link RangesProgram} with these steps, and no agent. */
  static synchronized Jvm program(Object... steps) {
    if (flags == null) {
      flags =
          Stream.of("ranges", "hazards")
              .map(
                  name ->
                      "-D" + name + "=" + build("system-tests/src/test/c/natives/" + name + ".c"))
              .toArray(String[]::new);
    }
    return SimulatedGpu.driverOnly(Jvm.of(RangesProgram.class)).flags(flags).arguments(steps);
  }

  /** The flag for an agent with both options on, which records to a file. */
  static String agent(Path recording) {
    return "-javaagent:" + Traced.AGENT + "=nvtx=on,cuda=native,recording=" + recording;
  }
}
