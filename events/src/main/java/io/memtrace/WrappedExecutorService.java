package io.memtrace;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Wraps each task as it is submitted, and leaves all else to the real service. */
final class WrappedExecutorService implements ExecutorService {
  private final ExecutorService service;

  WrappedExecutorService(ExecutorService service) {
    this.service = service;
  }

  @Override
  public void execute(Runnable task) {
    service.execute(Memtrace.wrap(task));
  }

  @Override
  public Future<?> submit(Runnable task) {
    return service.submit(Memtrace.wrap(task));
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    return service.submit(Memtrace.wrap(task), result);
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    return service.submit(Memtrace.wrapCallable(task));
  }

  @Override
  public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
      throws InterruptedException {
    return service.invokeAll(wrapAll(tasks));
  }

  @Override
  public <T> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException {
    return service.invokeAll(wrapAll(tasks), timeout, unit);
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    return service.invokeAny(wrapAll(tasks));
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return service.invokeAny(wrapAll(tasks), timeout, unit);
  }

  @Override
  public void shutdown() {
    service.shutdown();
  }

  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> waiting = new ArrayList<>(service.shutdownNow());
    waiting.replaceAll(task -> task instanceof WrappedRunnable wrapped ? wrapped.task() : task);
    return waiting;
  }

  @Override
  public boolean isShutdown() {
    return service.isShutdown();
  }

  @Override
  public boolean isTerminated() {
    return service.isTerminated();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return service.awaitTermination(timeout, unit);
  }

  /**
   * Overrides the method that Java 19 adds, whose default waits for ever on the common pool.
   * Containers find it by reflection on Java 17 too, where an executor cannot close itself.
   */
  @SuppressWarnings({"EffectivelyPrivate", "UnusedMethod"})
  public void close() throws Exception {
    if (service instanceof AutoCloseable closeable) {
      closeable.close();
    } else if (service != ForkJoinPool.commonPool()) {
      service.shutdown();
      try {
        service.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
      } catch (InterruptedException interrupted) {
        service.shutdownNow();
        Thread.currentThread().interrupt();
      }
    }
  }

  private static <T> List<Callable<T>> wrapAll(Collection<? extends Callable<T>> tasks) {
    List<Callable<T>> wrapped = new ArrayList<>(tasks);
    wrapped.replaceAll(Memtrace::wrapCallable);
    return wrapped;
  }
}
