package io.memtrace.internal.ledger;

import io.memtrace.internal.guard.SpinLock;

/**
 * A part of a {@link StripedRow}'s counts, under a lock of its own. A path uses only {@link
 * #calls}.
 */
public sealed class Stripe extends SpinLock {
  /** One whose counts share no cache line with the next object. */
  @SuppressWarnings("unused")
  static final class Padded extends Stripe {
    private long a0, a1, a2, a3, a4, a5, a6, a7, b0, b1, b2, b3, b4, b5, b6, b7;

    Padded(StripedRow row) {
      super(row);
    }
  }

  final StripedRow row;
  boolean changed;

  /** A path's blocks, or an account's allocations. */
  long calls;

  long allocatedBytes;
  long liveCount;
  long liveBytes;
  long frees;
  long freedBytes;

  Stripe(StripedRow row) {
    this.row = row;
  }

  /** Read without the lock, so it may lag. */
  public final long roughCalls() {
    return calls;
  }
}
