package io.memtrace.internal.probe;

import io.memtrace.internal.guard.SpinLock;
import io.memtrace.internal.ledger.ReadingQuota;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Chooses the blocks that are read: a path's first 100 in a recording, and later ones within 1% of
 * a core.
 *
 * <p>Time passes in rounds. Each path has the same number of turns in a round, at least one, so a
 * busy path cannot take a rare one's. A round lasts a second, or a hundred times what its readings
 * cost if that is longer.
 */
public final class ReadingBudget {
  /** Why a block is read. Only what is read {@link #WITHIN_BUDGET} is {@linkplain #spent paid}. */
  public enum Turn {
    NONE,
    FREE,
    WITHIN_BUDGET
  }

  private static final int FIRST_BLOCKS = 100;
  private static final long ROUND_NANOS = 1_000_000_000;
  private static final long EARLY_TICK_NANOS = 20_000_000;
  private static final int NANOS_PER_NANO_SPENT = 100;
  private static final long NANOS_PER_ROUND = ROUND_NANOS / NANOS_PER_NANO_SPENT;
  private static final int OPENING_TURNS = 16;

  /** The clock costs as much as half an event, so only some refusals stand in for a late tick. */
  private static final int CALLS_PER_LOOK = 64;

  private final LongSupplier clock;
  private final SpinLock ticking = new SpinLock();
  private final AtomicInteger recording = new AtomicInteger();
  private final AtomicInteger pathsInRound = new AtomicInteger();
  private final AtomicInteger blocksInRound = new AtomicInteger();
  private final AtomicLong nanosInRound = new AtomicLong();
  private volatile int round;
  private volatile long roundStart;
  private volatile int turnsPerPath = OPENING_TURNS;

  /** Takes a clock like {@link System#nanoTime}. */
  public ReadingBudget(LongSupplier clock) {
    this.clock = clock;
    roundStart = clock.getAsLong();
  }

  /** Gives every path its first blocks anew. */
  public void recordingStarted() {
    recording.incrementAndGet();
  }

  /** {@code calls} counts the path's blocks. A refusal writes nothing that threads share. */
  public Turn take(ReadingQuota quota, long calls) {
    if (quota.takeFirst(recording.get(), FIRST_BLOCKS)) {
      return Turn.FREE;
    }
    // Turns are dealt for the paths of the last round. If many more wake up, each gets just one.
    boolean overspent = nanosInRound.get() > 2 * NANOS_PER_ROUND;
    int taken = quota.takeInRound(round, overspent ? 1 : turnsPerPath);
    if (taken == 0 && calls % CALLS_PER_LOOK == 0 && roundIsOver()) {
      tick();
      taken = quota.takeInRound(round, turnsPerPath);
    }
    if (taken == 0) {
      return Turn.NONE;
    }
    if (taken == 1) {
      pathsInRound.incrementAndGet();
    }
    blocksInRound.incrementAndGet();
    return Turn.WITHIN_BUDGET;
  }

  public void spent(long nanos) {
    nanosInRound.addAndGet(nanos);
  }

  private boolean roundIsOver() {
    long length =
        Math.max(ROUND_NANOS - EARLY_TICK_NANOS, NANOS_PER_NANO_SPENT * nanosInRound.get());
    return clock.getAsLong() - roundStart >= length;
  }

  /** Starts the next round if it is time. Called about once a second. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock, read without it.
  public void tick() {
    ticking.lock();
    try {
      if (roundIsOver()) {
        long nanos = nanosInRound.getAndSet(0);
        int blocks = blocksInRound.getAndSet(0);
        int paths = pathsInRound.getAndSet(0);
        if (nanos > 0 && paths > 0) {
          turnsPerPath = (int) Math.max(1, NANOS_PER_ROUND * blocks / nanos / paths);
        }
        roundStart = clock.getAsLong();
        round++;
      }
    } finally {
      ticking.locked = 0;
    }
  }
}
