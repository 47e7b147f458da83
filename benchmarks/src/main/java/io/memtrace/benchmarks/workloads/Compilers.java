package io.memtrace.benchmarks.workloads;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The JIT's threads, of which the JVM must have a fixed number. */
final class Compilers {
  private final List<Path> statistics = new ArrayList<>();

  Compilers() throws IOException {
    try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
      for (Path thread : threads) {
        if (Files.readString(thread.resolve("comm")).contains(" Compiler")) {
          statistics.add(thread.resolve("schedstat"));
        }
      }
    }
  }

  /** Their CPU time so far. */
  long nanos() throws IOException {
    long nanos = 0;
    for (Path file : statistics) {
      nanos += Long.parseLong(Files.readString(file).split(" ", 2)[0]);
    }
    return nanos;
  }
}
