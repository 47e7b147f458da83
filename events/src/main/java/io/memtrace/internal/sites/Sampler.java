package io.memtrace.internal.sites;

/**
 * Chooses the allocations of one space whose stacks are walked.
 *
 * <p>The walks have an allowance of 0.5% of a core. All allocations are taken until the walks are
 * 250 ms over it. Past that, one of {@code s} bytes is taken with the probability {@code s / T},
 * and then stands for {@code T} bytes. The threshold {@code T} doubles with each further
 * millisecond, so it settles where the walks keep to the allowance. It is fixed before each draw,
 * so the estimates are unbiased however it moves.
 *
 * <p>Threads share it without a lock. A lost update only shifts the cost a little.
 */
final class Sampler {
  /** What {@link #choose} returns for an allocation that is left out. */
  static final int SKIP = -1;

  private static final int NANOS_PER_NANO_ALLOWED = 200;
  private static final long BURST_NANOS = 250_000_000;
  private static final long NANOS_PER_DOUBLING = 1_000_000;
  private static final int LEAST_SHIFT = 6;
  private static final int MOST_SHIFT = 20;

  /** A longer walk was interrupted, by the collector or the scheduler. */
  private static final long LONGEST_WALK_NANOS = 200_000;

  private long debt;
  private long settled;
  private int threshold;
  private int highestThreshold;

  Sampler(long now) {
    settled = now;
  }

  /** Returns {@link #SKIP}, the threshold of a draw that it won, or 0 if it was taken for sure. */
  int choose(long bytes, long random) {
    int current = threshold;
    if (bytes >= current) {
      return 0;
    }
    return (random & (current - 1)) < Math.max(1, bytes) ? current : SKIP;
  }

  /**
   * Whether an allocation that was left out should {@link #charge} nothing. That brings the
   * threshold down after a busy time, although hardly any allocation is taken.
   */
  static boolean looksAtTheClock(long random) {
    return random >>> 58 == 0;
  }

  void charge(long walkNanos, long now) {
    long allowed = Math.max(0, now - settled) / NANOS_PER_NANO_ALLOWED;
    // Busy threads would otherwise pass this object's cache line back and forth.
    if (walkNanos == 0 && allowed < NANOS_PER_DOUBLING / 16) {
      return;
    }
    settled += allowed * NANOS_PER_NANO_ALLOWED;
    long most = BURST_NANOS + (MOST_SHIFT - LEAST_SHIFT + 1) * NANOS_PER_DOUBLING - 1;
    long owed = Math.max(0, debt - allowed) + Math.min(walkNanos, LONGEST_WALK_NANOS);
    long over = Math.min(owed, most) - BURST_NANOS;
    int next = over < 0 ? 0 : 1 << (LEAST_SHIFT + over / NANOS_PER_DOUBLING);
    debt = BURST_NANOS + over;
    if (next > highestThreshold) {
      highestThreshold = next;
    }
    threshold = next;
  }

  /** Whether an allocation of this size may ever have been left out. */
  boolean mayHaveSkipped(long bytes) {
    return bytes < highestThreshold;
  }
}
