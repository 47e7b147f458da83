package io.memtrace.junit.examples;

import static io.memtrace.junit.examples.Slabs.SLABS;

import io.memtrace.Memtrace;
import io.memtrace.junit.MemoryBudget;
import io.memtrace.junit.NoLeaks;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** All four are under way while each of them allocates. */
public class SideBySide {
  private static final CyclicBarrier ALL = new CyclicBarrier(4);
  private static final ExecutorService SHARED = Executors.newSingleThreadExecutor(Threads::daemon);

  @Test
  @NoLeaks
  @MemoryBudget(space = "slabs", allocations = 0)
  void startsTheSharedThread() throws Exception {
    SHARED.submit(() -> {}).get();
    amongTheOthers(() -> {});
  }

  @Test
  @NoLeaks
  void leaks() throws Exception {
    amongTheOthers(() -> Memtrace.allocated(SLABS, 31));
  }

  @Test
  @NoLeaks
  void leaksOnItsThread() throws Exception {
    amongTheOthers(() -> Threads.runToEnd(new Thread(() -> Memtrace.allocated(SLABS, 37))));
  }

  @Test
  void unchecked() throws Exception {
    meet();
    Memtrace.allocated(SLABS, 41);
    SHARED.submit(() -> Memtrace.allocated(SLABS, 43)).get();
    meet();
  }

  private static void amongTheOthers(Runnable work) throws Exception {
    meet();
    work.run();
    meet();
  }

  private static void meet() throws Exception {
    ALL.await(2, TimeUnit.MINUTES);
  }
}
