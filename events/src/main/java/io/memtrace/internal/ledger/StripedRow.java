package io.memtrace.internal.ledger;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A row that many threads may change at once. Its busy counts are the sums of its {@link Stripe}s.
 * It has one until two threads meet there, and then enough for every running thread to have its
 * own, so that they write no common cache line.
 *
 * <p>A change takes its number under its stripe's lock, and a balance under all of them. So a
 * balance has exactly the changes with lower numbers. The row's own lock comes before those of its
 * stripes, and guards its rarer counts.
 */
public abstract class StripedRow extends Row {
  private static final int STRIPES =
      Math.min(32, Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors() - 1));

  /** Empty places, which keep the array's cache line apart from the stripe that follows it. */
  private static final int GAP = 32;

  /** How many more rows may spread. The stripes of all take about 1 MiB. */
  private static final AtomicInteger ROOM = new AtomicInteger(4096 / STRIPES);

  final Stripe first = new Stripe(this);

  /** Set once, under the row's lock. It ends with {@link #first}, and then the gap. */
  private volatile Stripe @Nullable [] spread;

  StripedRow() {}

  /** The stripe for a thread that has drawn this number. */
  public final Stripe stripe(int lane) {
    Stripe[] all = spread;
    return all == null ? first : all[lane & (STRIPES - 1)];
  }

  /** Called by a thread that found its stripe taken. One that only met a reader changes nothing. */
  public final void spread() {
    if (spread != null || locked != 0 || ROOM.get() <= 0) {
      return;
    }
    Stripe[] all = new Stripe[STRIPES + GAP];
    for (int i = 0; i < STRIPES; i++) {
      all[i] = new Stripe.Padded(this);
    }
    all[STRIPES] = first;
    lock();
    try {
      if (spread == null && ROOM.getAndDecrement() > 0) {
        spread = all;
      }
    } finally {
      locked = 0;
    }
  }

  @Override
  public final boolean hasChanged() {
    Stripe[] all = spread;
    boolean any = changed || first.changed;
    for (int i = 0; all != null && i < STRIPES; i++) {
      any |= all[i].changed;
    }
    return any;
  }

  final long roughLiveBytes() {
    Stripe[] all = spread;
    long bytes = first.liveBytes;
    for (int i = 0; all != null && i < STRIPES; i++) {
      bytes += all[i].liveBytes;
    }
    return bytes;
  }

  /**
   * Adds all stripes to {@code sum}, at one moment. The caller holds the row's lock.
   *
   * @param sequence null for a look that leaves the row due for the next checkpoint
   * @return the number of that moment
   */
  final long sumInto(Stripe sum, @Nullable EventSequence sequence) {
    Stripe[] all = spread;
    int count = all == null ? 1 : STRIPES + 1;
    int held = 0;
    try {
      for (; held < count; held++) {
        (all == null ? first : all[held]).lock();
      }
      long number = sequence == null ? EventSequence.UNRECORDED : sequence.take();
      for (int i = 0; i < count; i++) {
        Stripe stripe = all == null ? first : all[i];
        sum.calls += stripe.calls;
        sum.allocatedBytes += stripe.allocatedBytes;
        sum.liveCount += stripe.liveCount;
        sum.liveBytes += stripe.liveBytes;
        sum.frees += stripe.frees;
        sum.freedBytes += stripe.freedBytes;
        stripe.changed &= sequence == null;
      }
      changed &= sequence == null;
      return number;
    } finally {
      for (int i = 0; i < held; i++) {
        (all == null ? first : all[i]).locked = 0;
      }
    }
  }
}
