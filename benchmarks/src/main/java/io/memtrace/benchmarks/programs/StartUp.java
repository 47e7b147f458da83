package io.memtrace.benchmarks.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Prints the clock as {@code main} begins, which on Linux all processes share. Once the periodic
 * work has had its first turn, it prints what the kernel says of its memory.
 */
public final class StartUp {
  private StartUp() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    System.out.print(System.nanoTime());
    System.out.println(" ns");
    Thread.sleep(1500);
    System.out.println(Files.readString(Path.of("/proc/self/status")));
  }
}
