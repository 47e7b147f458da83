package io.memtrace;

import io.memtrace.internal.context.CapturedContext;

/** A task that runs inside a captured block and observation. */
record WrappedRunnable(CapturedContext capture, Runnable task) implements Runnable {
  @Override
  public void run() {
    try (CapturedContext.Visit inside = capture.visit()) {
      task.run();
    }
  }

  @Override
  public String toString() {
    return task.toString();
  }
}
