package io.memtrace.internal.context;

import org.jspecify.annotations.Nullable;

/** One observation or pause. Closing only marks it; its thread drops it when it is innermost. */
public final class ObservationFrame {
  private final @Nullable Observer observer;
  private final @Nullable ObservationFrame outer;
  private final int depth;
  private volatile boolean closed;

  ObservationFrame(@Nullable Observer observer, @Nullable ObservationFrame outer) {
    this.observer = observer;
    this.outer = outer;
    this.depth = outer == null ? 1 : outer.depth + 1;
  }

  public void close() {
    closed = true;
  }

  boolean isClosed() {
    return closed;
  }

  @Nullable Observer observer() {
    return observer;
  }

  @Nullable ObservationFrame outer() {
    return outer;
  }

  int depth() {
    return depth;
  }
}
