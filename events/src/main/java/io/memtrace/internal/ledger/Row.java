package io.memtrace.internal.ledger;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * A line of the ledger, with the lock that makes one atomic step of changing it, deciding whether
 * to emit, and taking a number.
 *
 * <p>The lock spins: it is held for a few instructions, and costs half of what a monitor does. No
 * holder waits for anything, so a pinned virtual thread cannot starve one.
 */
public abstract class Row {
  private static final AtomicIntegerFieldUpdater<Row> LOCKED =
      AtomicIntegerFieldUpdater.newUpdater(Row.class, "locked");
  private static final int SPINS = 64;

  /**
   * A holder that fails clears this directly: after a {@link StackOverflowError}, calling {@link
   * #unlock} could overflow again and leave the row locked for ever.
   */
  volatile int locked;

  /** Whether it has changed since it was last written to a recording. Guarded by the lock. */
  boolean changed;

  Row() {}

  final void lock() {
    if (!tryLock()) {
      awaitLock();
    }
  }

  /** Locks this row and another, which may be the same. */
  final void lockWith(Row other) {
    lock();
    for (int tries = 0; other != this && !other.tryLock(); tries++) {
      unlock();
      pause(tries);
      lock();
    }
  }

  final void unlock() {
    LOCKED.lazySet(this, 0);
  }

  private boolean tryLock() {
    return LOCKED.compareAndSet(this, 0, 1);
  }

  private void awaitLock() {
    for (int tries = 0; locked != 0 || !tryLock(); tries++) {
      pause(tries);
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The holder may be waiting for this very core.
  private static void pause(int tries) {
    if (tries < SPINS) {
      Thread.onSpinWait();
    } else {
      Thread.yield();
    }
  }
}
