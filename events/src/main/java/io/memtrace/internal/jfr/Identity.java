package io.memtrace.internal.jfr;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Tells this ledger from any other, in this JVM or another.
 *
 * @param copy which copy of the library in this JVM it is, from 0
 * @param claim the interned string that reserves that number for as long as it is held
 * @param ledger a random id, since every container's process is number 1
 */
record Identity(int copy, String claim, long ledger, long pid, long startedMillis) {
  /** Each copy's event numbers have a range of this many bits. */
  private static final int RANGE_BITS = 48;

  /** The string table is the one thing that all class loaders share and no application sees. */
  @SuppressWarnings("ReferenceEquality")
  static Identity claim(long startedMillis) {
    for (int copy = 0; ; copy++) {
      String claim = "io.memtrace.copy.".concat(Integer.toString(copy));
      if (claim.intern() == claim) {
        long ledger = ThreadLocalRandom.current().nextLong() ^ System.nanoTime();
        return new Identity(copy, claim, ledger, ProcessHandle.current().pid(), startedMillis);
      }
    }
  }

  long origin() {
    return (long) copy << RANGE_BITS;
  }
}
