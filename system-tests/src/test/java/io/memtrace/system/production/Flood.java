package io.memtrace.system.production;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import java.lang.management.ManagementFactory;

/** Prints by how much the heap grows under each of three floods, after a trickle of the same. */
public final class Flood {
  private static long requests;

  private interface Work {
    void run(int times) throws InterruptedException;
  }

  private Flood() {}

  /** Takes the number of threads. */
  public static void main(String[] arguments) throws InterruptedException {
    used(); // Loads the classes that measure.
    measure(Flood::scopes, 100_000_000);
    measure(Flood::threads, Integer.parseInt(arguments[0]));
    measure(Flood::labels, 1_000_000);
  }

  private static void measure(Work work, int times) throws InterruptedException {
    work.run(2000);
    long before = used();
    work.run(times);
    System.out.println(used() - before);
  }

  private static void scopes(int times) {
    try (Scope outer = Memtrace.scope("outer")) {
      for (int i = 0; i < times; i++) {
        Memtrace.scope("inner").close();
      }
    }
  }

  /** Each leaves its scope open. */
  private static void threads(int times) throws InterruptedException {
    for (int i = 0; i < times; i++) {
      Thread thread =
          new Thread(
              () -> {
                Memtrace.scope("task");
                Memtrace.allocated(Space.HOST, 8).release();
              });
      thread.start();
      if (i % 16 == 15 || i == times - 1) {
        thread.join();
      }
    }
  }

  private static void labels(int times) {
    for (int i = 0; i < times; i++) {
      try (Scope request = Memtrace.scope("request " + requests++)) {
        Memtrace.allocated(Space.named("pool " + requests), 8).release();
      }
    }
  }

  private static long used() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
