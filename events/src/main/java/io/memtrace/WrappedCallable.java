package io.memtrace;

import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.CapturedContext;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.guard.Losses;
import java.util.concurrent.Callable;

/** A task with a result that runs inside a captured block and observation. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
record WrappedCallable<T>(CapturedContext capture, Callable<T> task) implements Callable<T> {
  @Override
  public T call() throws Exception {
    Frame inside = null;
    try {
      inside = Tracker.visit(capture);
    } catch (Throwable noRoom) {
      Losses.count++;
    }
    try {
      return task.call();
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
