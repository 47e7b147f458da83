package io.memtrace.benchmarks.programs;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import java.util.Arrays;

/** Makes 10,000 holders, and prints how long a snapshot and its list of them take. */
public final class Snapshots {
  private static final int SIDE = 100;
  private static final int TAKEN = 101;

  private Snapshots() {}

  public static void main(String[] arguments) {
    Space space = Space.named("held");
    for (int i = 0; i < SIDE * SIDE; i++) {
      try (Scope outer = Memtrace.scope("outer " + i / SIDE);
          Scope inner = Memtrace.scope("inner " + i % SIDE)) {
        Memtrace.allocated(space, 1 + i * 7919L % 10_007);
      }
    }

    double[] millis = new double[TAKEN];
    for (int i = 0; i < TAKEN; i++) {
      long start = System.nanoTime();
      int holders = Memtrace.snapshot().holders(space).size();
      millis[i] = (System.nanoTime() - start) / 1e6;
      if (holders != SIDE * SIDE) {
        throw new IllegalStateException(holders + " holders");
      }
    }
    System.out.println(millis[0] + " ms at first");
    Arrays.sort(millis);
    System.out.println(millis[TAKEN / 2] + " ms each");
  }
}
