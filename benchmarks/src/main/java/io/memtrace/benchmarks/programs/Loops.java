package io.memtrace.benchmarks.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The loops in {@code loops.cpp}. Their blocks have 16 to 271 bytes. */
public final class Loops {
  private Loops() {}

  /** Replaces random ones of 1,000 blocks for so much CPU time, and returns the time of a pair. */
  static native double mallocAndFree(long nanos);

  /** The same with C++'s operators. */
  static native double newAndDelete(long nanos);

  static native void hold(int blocks);

  /** Frees the held blocks, and has glibc give their pages back. */
  public static native void release();

  /** Moves all threads of the process to one core, and returns whether this one could move. */
  public static native boolean confine(int core);

  public static native long threadNanos();

  /** The JDK's own figure moves in steps of 10 ms. */
  public static native long processNanos();

  /** The process's anonymous resident memory. */
  public static long residentBytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/smaps_rollup")).stream()
        .filter(line -> line.startsWith("Anonymous:"))
        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
