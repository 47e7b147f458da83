package io.memtrace.analyzer.recording;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;

/** Hands out the results of tasks in order, and runs the next ones on another thread meanwhile. */
final class Prefetch<T> implements AutoCloseable {
  private static final int AHEAD = 2;

  private final int count;
  private final IntFunction<T> task;
  private final ExecutorService worker = Executors.newSingleThreadExecutor(Pipeline::daemon);
  private final Deque<Future<T>> waiting = new ArrayDeque<>();
  private int submitted;

  Prefetch(int count, IntFunction<T> task) {
    this.count = count;
    this.task = task;
    fill();
  }

  boolean hasNext() {
    return !waiting.isEmpty();
  }

  T next() {
    try {
      T result = waiting.remove().get();
      fill();
      return result;
    } catch (ExecutionException e) {
      throw new CompletionException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
  }

  /** Any thread may call it. A task that has not begun is cancelled, so nobody waits for it. */
  @Override
  public void close() {
    worker.shutdownNow().forEach(queued -> ((Future<?>) queued).cancel(false));
  }

  private void fill() {
    while (waiting.size() < AHEAD && submitted < count) {
      int index = submitted++;
      waiting.add(worker.submit(() -> task.apply(index)));
    }
  }
}
