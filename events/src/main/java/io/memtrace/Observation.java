package io.memtrace;

import io.memtrace.internal.tracking.Watch;

/** A stretch of one thread's work, from {@link Traffic#observe} or {@link Traffic#pause}. */
public final class Observation implements AutoCloseable {
  private final Watch watch;

  Observation(Watch watch) {
    this.watch = watch;
  }

  /** Ends it. Call it on the thread that opened it; a second call does nothing. */
  @Override
  public void close() {
    watch.close();
  }
}
