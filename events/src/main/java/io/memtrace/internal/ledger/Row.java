package io.memtrace.internal.ledger;

import io.memtrace.internal.guard.SpinLock;
import org.jspecify.annotations.Nullable;

/**
 * A line of the ledger. A lock makes one atomic step of changing it, deciding whether to emit, and
 * taking a number. The number is taken first and the change makes no call, so an error leaves the
 * row as it was.
 */
public abstract class Row extends SpinLock {
  /** Whether it has changed since it was last written to a recording. Guarded by the lock. */
  protected boolean changed;

  /** The row before it among its space's accounts and sites. */
  @Nullable Row earlier;

  protected Row() {}

  /** Read without the lock: a change that is missed is seen the next time. */
  public boolean hasChanged() {
    return changed;
  }

  /** For a row that was written outside a checkpoint, and is still due in the next one. */
  public final void markChanged() {
    changed = true;
  }

  public final @Nullable Row earlierInSpace() {
    return earlier;
  }

  /** For a row that only the writer of checkpoints touches: takes the number of its balance. */
  public final long written(EventSequence sequence) {
    changed = false;
    return sequence.take();
  }

  protected boolean isTotalsOnly() {
    return false;
  }

  /** Whether the events of a full recording tell of its changes. */
  protected boolean hasEvents() {
    return !isTotalsOnly();
  }
}
