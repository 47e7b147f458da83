package io.memtrace.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Puts the native libraries that the programs load into a lab's folder. */
final class NativeLibraries {
  private NativeLibraries() {}

  /** Unpacks async-profiler's library. */
  static Path profiler(Lab lab) throws IOException {
    boolean mac = System.getProperty("os.name", "").startsWith("Mac");
    String platform =
        mac
            ? "macos"
            : "aarch64".equals(System.getProperty("os.arch")) ? "linux-arm64" : "linux-x64";
    Path library = lab.file("libasyncProfiler.so");
    try (InputStream in = Lab.class.getResourceAsStream("/" + platform + "/libasyncProfiler.so")) {
      Files.copy(Objects.requireNonNull(in), library, StandardCopyOption.REPLACE_EXISTING);
    }
    return library;
  }

  /** Compiles {@code loops.cpp}, once. It needs Linux, glibc and a C++ compiler. */
  static Path loops(Lab lab) throws IOException {
    Path library = lab.file("libloops.so");
    List<String> command =
        new ArrayList<>(List.of("c++", "-O2", "-fno-builtin", "-shared", "-fPIC", "-o" + library));
    Path headers = lab.home().resolve("include");
    command.addAll(List.of("-I" + headers, "-I" + headers.resolve("linux")));
    command.add("benchmarks/src/main/cpp/loops.cpp");
    if (!Files.exists(library)
        && new ProcessBuilder(command).inheritIO().start().onExit().join().exitValue() != 0) {
      throw new IOException("failed: " + String.join(" ", command));
    }
    return library;
  }
}
