package io.memtrace;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.Losses;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Test;

/** The library leaves its host as it found it. */
class GuardTest {
  @Test
  void aReportInsideAnotherIsDroppedAndCountedAndTrafficSaysSo() {
    Traffic traffic = new Traffic();
    long before = Losses.count;
    try (Observation observing = traffic.observe()) {
      ThreadContext.current().busy = true;
      Memtrace.allocated(Space.HOST, 101);
      ThreadContext.current().busy = false;
      Memtrace.allocated(Space.HOST, 7);
    }

    assertThat(Losses.count - before).isEqualTo(1);
    assertThat(traffic.allocations(Space.HOST))
        .isEqualTo(new AllocationTotals(1, 0, 7, 0, 0, 7, 7, false));
    assertThat(new Traffic().allocations(Space.HOST).complete()).isTrue();
  }

  @Test
  void aRecordedAllocationDoesNotKeepItsThread() throws InterruptedException {
    AtomicReference<Allocation> token = new AtomicReference<>();
    Reference<Thread> thread;
    try (Recording recording = new Recording()) {
      recording.start();
      thread =
          runOnAThread(
              () -> {
                try (Scope scope = Memtrace.scope("keeps memory")) {
                  token.set(Memtrace.allocated(Space.HOST, 1));
                }
              });
    }
    for (int i = 0; i < 20 && !thread.refersTo(null); i++) {
      System.gc();
    }

    assertThat(thread.get()).isNull();
    token.get().release();
  }

  @Test
  void aContainerThatClosesAWrappedPoolByReflectionStopsItAfterItsTasks() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    ExecutorService wrapped = Memtrace.wrap(pool);
    Future<Integer> task = wrapped.submit(() -> 7);

    wrapped.getClass().getMethod("close").invoke(wrapped);

    assertThat(pool.isTerminated()).isTrue();
    assertThat(task.get()).isEqualTo(7);
  }

  @Test
  void closingTheWrappedCommonPoolReturnsAndLeavesItRunning() throws Exception {
    ExecutorService wrapped = Memtrace.wrap(ForkJoinPool.commonPool());

    wrapped.getClass().getMethod("close").invoke(wrapped);

    assertThat(wrapped.submit(() -> 7).get()).isEqualTo(7);
  }

  private static Reference<Thread> runOnAThread(Runnable work) throws InterruptedException {
    Thread thread = new Thread(work);
    thread.start();
    thread.join();
    return new WeakReference<>(thread);
  }
}
