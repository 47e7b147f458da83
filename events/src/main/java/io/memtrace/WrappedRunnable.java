package io.memtrace;

import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.CapturedContext;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.guard.Losses;

/** A task that runs inside a captured block and observation. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
record WrappedRunnable(CapturedContext capture, Runnable task) implements Runnable {
  @Override
  public void run() {
    Frame inside = null;
    try {
      inside = Tracker.visit(capture);
    } catch (Throwable noRoom) {
      Losses.count++;
    }
    try {
      task.run();
    } finally {
      try {
        Tracker.close(inside);
      } catch (Throwable noRoom) {
        Losses.count++;
        if (inside != null) {
          inside.closed = 1;
        }
      }
    }
  }

  @Override
  public String toString() {
    return task.toString();
  }
}
