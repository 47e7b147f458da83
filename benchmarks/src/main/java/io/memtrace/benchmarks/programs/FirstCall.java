package io.memtrace.benchmarks.programs;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import jdk.jfr.FlightRecorder;

/** Times the first scope with its first allocation, and fails if they started JFR. */
public final class FirstCall {
  private FirstCall() {}

  public static void main(String[] arguments) {
    long start = System.nanoTime();
    try (Scope first = Memtrace.scope("first")) {
      Memtrace.allocated(Space.HOST, 4096).release();
    }
    long nanos = System.nanoTime() - start;
    if (FlightRecorder.isInitialized()) {
      throw new IllegalStateException("the library started JFR");
    }
    System.out.println(nanos + " ns");
  }
}
