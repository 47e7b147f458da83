package io.memtrace;

import io.memtrace.internal.context.Token;
import org.jspecify.annotations.Nullable;

/** The token for one reported allocation. Dropping it releases nothing. */
public final class Allocation {
  private final @Nullable Token token;

  Allocation(@Nullable Token token) {
    this.token = token;
  }

  /** Reports that the memory was freed. It counts once, however often and wherever it is called. */
  public void release() {
    if (token != null) {
      token.release();
    }
  }

  /**
   * Reports that freeing the memory failed. The bytes stay live until a later {@link #release}, and
   * the space is no longer {@linkplain AllocationTotals#complete complete}, for good.
   */
  public void releaseFailed() {
    if (token != null) {
      token.releaseFailed();
    }
  }
}
