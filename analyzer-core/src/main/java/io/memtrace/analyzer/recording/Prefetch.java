package io.memtrace.analyzer.recording;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;

/** Hands out the results of tasks in order, and runs the next ones on another thread meanwhile. */
final class Prefetch<T> implements AutoCloseable {
  private final int ahead;

  private final int count;
  private final IntFunction<T> task;
  private final ExecutorService worker = Executors.newSingleThreadExecutor(Prefetch::daemon);
  private final Deque<Future<T>> waiting = new ArrayDeque<>();
  private int submitted;

  Prefetch(int count, int ahead, IntFunction<T> task) {
    this.ahead = ahead;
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
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) Objects.requireNonNull(e.getCause());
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

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "memtrace-decoder");
    thread.setDaemon(true);
    return thread;
  }

  private void fill() {
    while (waiting.size() < ahead && submitted < count) {
      int index = submitted++;
      waiting.add(worker.submit(() -> task.apply(index)));
    }
  }
}
