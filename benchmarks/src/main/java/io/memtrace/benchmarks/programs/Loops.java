package io.memtrace.benchmarks.programs;

/** The loops in {@code loops.cpp}. Their blocks have 16 to 271 bytes. */
public final class Loops {
  private Loops() {}

  /** Replaces random ones of 1,000 blocks for so much CPU time, and returns the time of a pair. */
  static native double mallocAndFree(long nanos);

  /** The same with C++'s operators. */
  static native double newAndDelete(long nanos);

  static native void hold(int blocks);

  /** Frees the held blocks, and has glibc give their pages back. */
  static native void release();

  public static native long threadNanos();

  /** The JDK's own figure moves in steps of 10 ms. */
  public static native long processNanos();
}
