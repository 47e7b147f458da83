package io.memtrace.internal.context;

import org.jspecify.annotations.Nullable;

/** One observation or pause. Closing only marks it; its thread drops it when it is innermost. */
public final class ObservationFrame {
  private final @Nullable TrafficCounters counters;
  private final @Nullable ObservationFrame outer;
  private final int depth;
  private volatile boolean closed;

  ObservationFrame(@Nullable TrafficCounters counters, @Nullable ObservationFrame outer) {
    this.counters = counters;
    this.outer = outer;
    this.depth = outer == null ? 1 : outer.depth + 1;
  }

  public void close() {
    closed = true;
  }

  boolean isClosed() {
    return closed;
  }

  @Nullable TrafficCounters counters() {
    return counters;
  }

  @Nullable ObservationFrame outer() {
    return outer;
  }

  int depth() {
    return depth;
  }
}
