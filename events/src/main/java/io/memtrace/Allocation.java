package io.memtrace;

import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Token;
import io.memtrace.internal.guard.Losses;
import org.jspecify.annotations.Nullable;

/** The token for one reported allocation. Dropping it releases nothing. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class Allocation {
  /** For a report that was lost. */
  static final Allocation NONE = new Allocation(null);

  private final @Nullable Token token;

  Allocation(@Nullable Token token) {
    this.token = token;
  }

  /** Reports that the memory was freed. It counts once, however often and wherever it is called. */
  public void release() {
    try {
      Tracker.release(token);
    } catch (Throwable noRoom) {
      Losses.count++;
    }
  }

  /**
   * Reports that freeing the memory failed. The bytes stay live until a later {@link #release}, and
   * the space is no longer {@linkplain AllocationTotals#complete complete}, for good.
   */
  public void releaseFailed() {
    try {
      Tracker.releaseFailed(token);
    } catch (Throwable noRoom) {
      Losses.count++;
    }
  }
}
