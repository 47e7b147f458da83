package io.memtrace.internal.context;

import org.jspecify.annotations.Nullable;

/** A block and an observation, kept for a task that runs later. Either may be none. */
public final class CapturedContext {
  private final @Nullable Block block;
  private final @Nullable Observer observer;

  private CapturedContext(@Nullable Block block, @Nullable Observer observer) {
    this.block = block;
    this.observer = observer;
  }

  /** The block and the observation that are current on a thread. */
  public static CapturedContext of(ThreadContext thread) {
    return new CapturedContext(thread.block(), thread.observer());
  }

  /** A scope's block, and the observation that is current on a thread. */
  public static CapturedContext of(@Nullable Frame scope, ThreadContext thread) {
    return new CapturedContext(scope == null ? null : scope.block(), thread.observer());
  }

  /** This or, if it has no observation, one with the thread's. */
  public CapturedContext orObserved(ThreadContext thread) {
    return observer != null ? this : new CapturedContext(block, thread.observer());
  }

  /** Makes both current on the thread, for one run of a task. */
  public Frame visit(ThreadContext thread) {
    return thread.beginTask(block, observer);
  }
}
