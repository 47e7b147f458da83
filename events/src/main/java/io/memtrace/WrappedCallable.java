package io.memtrace;

import io.memtrace.internal.context.CapturedContext;
import java.util.concurrent.Callable;

/** A task with a result that runs inside a captured block and observation. */
record WrappedCallable<T>(CapturedContext capture, Callable<T> task) implements Callable<T> {
  @Override
  public T call() throws Exception {
    try (CapturedContext.Visit inside = capture.visit()) {
      return task.call();
    }
  }

  @Override
  public String toString() {
    return task.toString();
  }
}
