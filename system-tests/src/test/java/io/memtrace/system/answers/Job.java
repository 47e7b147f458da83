package io.memtrace.system.answers;

import io.memtrace.Allocation;
import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;

/** A small program whose every figure can be worked out by hand. */
final class Job {
  static final String FORMULA = "=1+1,\"x\"\n数据";

  private Job() {}

  /** With an argument, it runs as changed: a larger "a", no "c", one more path and more copies. */
  public static void main(String[] arguments) throws InterruptedException {
    boolean changed = arguments.length > 0;
    try (Scope run = Memtrace.scope("run")) {
      in("a", () -> Memtrace.allocated(Space.HOST, changed ? 75 : 60).release());
      Allocation b;
      try (Scope scope = Memtrace.scope("b")) {
        b = Memtrace.allocated(Space.HOST, 40);
      }
      if (!changed) {
        in("c", () -> Memtrace.allocated(Space.HOST, 41));
      }
      b.release();
    }
    // The pauses leave room for a window's edges, which JSON gives in milliseconds.
    Thread.sleep(5);
    try (Scope solve = Memtrace.scope("solve")) {
      in("warm-up", Job::warmUp);
      Thread.sleep(5);
      for (int i = 0; i < 10; i++) {
        in("step", () -> Memtrace.copied(Direction.HOST_TO_DEVICE, changed ? 410 : 400));
      }
      Thread.sleep(5);
    }
    in("GET /users*", () -> {});
    in(FORMULA, () -> Memtrace.allocated(Space.named("@pool"), 7));
    Memtrace.allocated(Space.PINNED, 9).release();
    if (changed) {
      in("new buffer", () -> Memtrace.allocated(Space.HOST, 5000));
    }
    Scope first = Memtrace.begin("first");
    Scope second = Memtrace.begin("second");
    first.close();
    second.close();
    Memtrace.begin("never ends");
  }

  private static void warmUp() {
    Memtrace.allocated(Space.device(0), 1000);
    Allocation other = Memtrace.allocated(Space.device(1), 300);
    other.release();
    Memtrace.allocated(Space.device(0), 200);
  }

  static void in(String label, Runnable work) {
    try (Scope scope = Memtrace.scope(label)) {
      work.run();
    }
  }
}
