package io.memtrace.internal.ledger;

import io.memtrace.internal.guard.SpinLock;

/**
 * A line of the ledger. Its lock makes one atomic step of changing it, deciding whether to emit,
 * and taking a number. The number is taken first and the change makes no call, so an error leaves
 * the row as it was.
 */
public abstract class Row extends SpinLock {
  /** Whether it has changed since it was last written to a recording. Guarded by the lock. */
  boolean changed;

  Row() {}

  /** For a row that only the writer of checkpoints touches: takes the number of its balance. */
  public final long written(EventSequence sequence) {
    changed = false;
    return sequence.take();
  }

  boolean isTotalsOnly() {
    return false;
  }
}
