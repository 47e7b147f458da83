package io.memtrace;

import io.memtrace.internal.tracking.Capture;

/** A task that runs inside a captured block and observation. */
record WrappedRunnable(Capture capture, Runnable task) implements Runnable {
  @Override
  public void run() {
    try (Capture.Visit inside = capture.visit()) {
      task.run();
    }
  }

  @Override
  public String toString() {
    return task.toString();
  }
}
