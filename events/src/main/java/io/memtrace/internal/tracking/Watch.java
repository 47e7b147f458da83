package io.memtrace.internal.tracking;

import org.jspecify.annotations.Nullable;

/** One observation or pause. Closing only marks it; its thread drops it when it is innermost. */
public final class Watch {
  private final @Nullable Meter meter;
  private final @Nullable Watch outer;
  private final int depth;
  private volatile boolean closed;

  Watch(@Nullable Meter meter, @Nullable Watch outer) {
    this.meter = meter;
    this.outer = outer;
    this.depth = outer == null ? 1 : outer.depth + 1;
  }

  public void close() {
    closed = true;
  }

  boolean isClosed() {
    return closed;
  }

  @Nullable Meter meter() {
    return meter;
  }

  @Nullable Watch outer() {
    return outer;
  }

  int depth() {
    return depth;
  }
}
