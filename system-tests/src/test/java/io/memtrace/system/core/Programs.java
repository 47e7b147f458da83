package io.memtrace.system.core;

import io.memtrace.Allocation;
import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Observation;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.Traffic;
import java.nio.ByteBuffer;
import java.util.List;

/** Small programs for child JVMs. The argument names one. */
final class Programs {
  static final List<String> AWKWARD =
      List.of("a;b", "new\nline", "\u001b[31mred\u009b", "</text><i>&\"", "größe 数据 🚀", "");

  private Programs() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "ranges" -> ranges();
      case "awkward" -> awkward();
      case "scopes-only" -> scopesOnly();
      case "virtual" -> virtual();
      case "deep" -> descend(600);
      case "traffic" -> traffic();
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  private static void ranges() throws InterruptedException {
    range("small", 10 << 10, 0);
    range("huge", 1 << 30, 1200);
    range("medium", 4 << 20, 0);
    Allocation kept;
    try (Scope upload = Memtrace.scope("upload")) {
      kept = Memtrace.allocated(Space.device(0), 3000);
      Memtrace.allocated(Space.device(0), 777);
      Memtrace.copied(Direction.HOST_TO_DEVICE, 2048);
    }
    try (Scope onlyFrees = Memtrace.scope("only frees")) {
      kept.release();
    }
  }

  private static void range(String label, long bytes, int millis) throws InterruptedException {
    try (Scope scope = Memtrace.scope(label)) {
      Allocation allocation = Memtrace.allocated(Space.HOST, bytes);
      Thread.sleep(millis);
      allocation.release();
    }
  }

  private static void awkward() {
    for (String label : AWKWARD) {
      try (Scope scope = Memtrace.scope(label)) {
        Memtrace.allocated(Space.named("pool\u0007<&>"), 5000);
      }
    }
    for (int i = 1; i <= 60; i++) {
      try (Scope scope =
          Memtrace.scope("a rather long label that no narrow terminal has room for " + i)) {
        Memtrace.allocated(Space.named("pool\u0007<&>"), i);
      }
    }
  }

  private static void scopesOnly() {
    try (Scope run = Memtrace.scope("run")) {
      Memtrace.scope("idle").close();
      try (Scope touch = Memtrace.scope("touch")) {
        System.out.println(ByteBuffer.allocateDirect(96 << 20).capacity());
      }
    }
  }

  /** Before Java 21, platform threads stand in. */
  private static void virtual() throws Exception {
    try (Scope server = Memtrace.scope("server")) {
      Thread[] threads = new Thread[200];
      for (int i = 0; i < threads.length; i++) {
        Runnable task = Memtrace.wrap(Programs::request);
        if (Runtime.version().feature() >= 21) {
          threads[i] =
              (Thread)
                  Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
        } else {
          threads[i] = new Thread(task);
          threads[i].start();
        }
      }
      for (Thread thread : threads) {
        thread.join();
      }
    }
  }

  private static void request() {
    try {
      range("request", 101, 2);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void descend(int levels) {
    try (Scope scope = Memtrace.scope("level")) {
      Memtrace.allocated(Space.HOST, 1);
      if (levels > 1) {
        descend(levels - 1);
      }
    }
  }

  private static void traffic() {
    Traffic traffic = new Traffic();
    try (Observation observing = traffic.observe();
        Scope scope = Memtrace.scope("work")) {
      Memtrace.allocated(Space.HOST, 37);
      Memtrace.allocated(Space.HOST, -1);
      Memtrace.allocated(Space.HOST, -2);
    }
    System.out.println("live " + traffic.allocations(Space.HOST).liveBytes());
  }
}
