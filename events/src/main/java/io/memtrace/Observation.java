package io.memtrace;

import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.ObservationFrame;
import io.memtrace.internal.guard.Losses;

/** A stretch of one thread's work, from {@link Traffic#observe} or {@link Traffic#pause}. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class Observation implements AutoCloseable {
  private final ObservationFrame observation;

  Observation(ObservationFrame observation) {
    this.observation = observation;
  }

  /** Ends it. Call it on the thread that opened it; a second call does nothing. */
  @Override
  public void close() {
    try {
      Tracker.close(observation);
    } catch (Throwable noRoom) {
      Losses.count++;
    }
  }
}
