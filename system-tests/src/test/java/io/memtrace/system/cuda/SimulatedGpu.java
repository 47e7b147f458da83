package io.memtrace.system.cuda;

import io.memtrace.cuda.TracedRuntime;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jcuda.Pointer;

/**
 * Gives a child JVM two simulated GPUs. The C files in {@code src/test/c} are built once per test
 * run. Where they cannot be, the calling test is skipped, or fails under {@code CI=true}.
 */
public final class SimulatedGpu {
  private static final String DRIVER_JNI = "libJCudaDriver-12.6.0-linux-x86_64.so";
  private static final String RUNTIME_JNI = "libJCudaRuntime-12.6.0-linux-x86_64.so";
  private static final Path JNI_HEADERS = Path.of(System.getProperty("java.home"), "include");

  private static Path libraries;

  private SimulatedGpu() {}

  /** Adds the simulated driver, JCuda and the cuda-probe module. */
  public static Jvm withProbe(Jvm jvm) {
    return driverOnly(jvm).classPath(jcudaJar(), probeJar());
  }

  /** Adds the simulated driver and JCuda's native libraries, but nothing to the class path. */
  public static Jvm driverOnly(Jvm jvm) {
    return jvm.environment("LD_LIBRARY_PATH", libraries().toString())
        .flags("--enable-native-access=ALL-UNNAMED");
  }

  /** Adds the simulated driver and HIP, and the native libraries that use them. */
  static Jvm withClients(Jvm jvm) {
    return driverOnly(jvm).environment("LD_LIBRARY_PATH", libraries() + ":" + clients());
  }

  private static synchronized Path clients() {
    Machine.requireNativeLibrary();
    Path clients = libraries().resolve("clients");
    if (clients.toFile().mkdir()) {
      String script = Jvm.projectFile("cuda-probe/gpu-checks/build-clients").toString();
      String jdk = System.getProperty("java.home");
      Child.run(List.of("env", "CUDA_HOME=", script, jdk, clients.toString())).expect(0);
    }
    return clients;
  }

  /** Adds the real JCuda and the cuda-probe module, on what looks like a host with no driver. */
  public static Jvm withoutDriver(Jvm jvm, Path temporary) {
    requireLinux();
    try {
      // The dynamic linker stops at this empty file, even where a real driver is installed.
      Files.createFile(temporary.resolve("libcuda.so.1"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return jvm.classPath(jcudaJar(), Traced.jars("jcuda-natives")[0], probeJar())
        .environment("LD_LIBRARY_PATH", temporary.toString())
        .flags("--enable-native-access=ALL-UNNAMED", "-Djava.io.tmpdir=" + temporary);
  }

  public static Path jcudaJar() {
    return Jvm.locationOf(Pointer.class);
  }

  public static Path probeJar() {
    return Jvm.locationOf(TracedRuntime.class);
  }

  /**
   * The folder for {@code LD_LIBRARY_PATH}. JCuda finds its libraries there, so that no JVM unpacks
   * one into a shared temporary folder.
   */
  public static synchronized Path libraries() {
    if (libraries == null) {
      requireLinux();
      Machine.require(Machine.has("gcc") && Machine.has("nm"), "gcc and nm");
      Machine.require(Files.exists(JNI_HEADERS.resolve("jni.h")), "the JDK's jni.h");
      try {
        libraries = build();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return libraries;
  }

  static void requireLinux() {
    Machine.require(
        System.getProperty("os.name").equals("Linux")
            && System.getProperty("os.arch").equals("amd64"),
        "Linux on x86-64");
  }

  private static Path build() throws IOException {
    Path sources = Jvm.projectFile("system-tests/src/test/c");
    Path folder = Files.createTempDirectory(Jvm.projectFile("system-tests/target"), "gpu");
    try (InputStream real = Pointer.class.getResourceAsStream("/lib/" + DRIVER_JNI)) {
      Files.copy(real, folder.resolve(DRIVER_JNI));
    }
    Path unsupported = Files.write(folder.resolve("unsupported.c"), unsupportedCalls(folder));
    Path driver = folder.resolve("libcuda.so.1");
    gcc(driver, sources.resolve("driver.c"), unsupported, "-Wl,-soname,libcuda.so.1", "-lm");
    gcc(
        folder.resolve(RUNTIME_JNI),
        sources.resolve("runtime.c"),
        driver,
        "-I" + JNI_HEADERS,
        "-I" + JNI_HEADERS.resolve("linux"));
    gcc(folder.resolve("libamdhip64.so"), sources.resolve("hip.c"));
    return folder;
  }

  /** Calling a missing function ends the JVM, so all that JCuda imports answer "not supported". */
  private static List<String> unsupportedCalls(Path folder) {
    return Child.run(List.of("nm", "-D", "-u", folder.resolve(DRIVER_JNI).toString()))
        .expect(0)
        .out()
        .lines()
        .map(line -> line.substring(line.lastIndexOf(' ') + 1))
        .filter(name -> name.startsWith("cu"))
        .map("__attribute__((weak)) int %s(void) { return 801; }"::formatted)
        .toList();
  }

  public static void gcc(Path library, Object... inputs) {
    Stream<Object> options = Stream.of("gcc", "-shared", "-fPIC", "-o", library);
    Child.run(Stream.concat(options, Stream.of(inputs)).map(String::valueOf).toList()).expect(0);
  }
}
