package io.memtrace.junit;

import io.memtrace.agent.testing.Findings.Memory;
import io.memtrace.agent.testing.TestRun;
import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Lets the collector and other threads free what they will, and fails for the rest. */
record LeakCheck(TestRun test, Demands demands, ExtensionContext context) {
  private static final long FIRST_PAUSE_MILLIS = 2;

  void run() {
    if (held(true).isEmpty()) {
      return;
    }
    WeakReference<Object> garbage = new WeakReference<>(new Object());
    awaitFrees();
    List<Memory> leaks = held(!demands.parallel());
    if (!leaks.isEmpty()) {
      String uncollected =
          "\nSome of this may be garbage: System.gc() does nothing, as with -XX:+DisableExplicitGC.";
      throw new AssertionError(
          "The test leaked " + MemoryText.of(leaks) + (garbage.refersTo(null) ? "" : uncollected));
    }
    List<Memory> uncertain = held(true);
    if (demands.parallel() && !uncertain.isEmpty()) {
      System.err.println(
          "memtrace: %s started threads that still run, and may work for other tests. They hold %s"
              .formatted(context.getDisplayName(), MemoryText.of(uncertain)));
    }
  }

  /** Only the pauses count as waiting, so a slow collector fails no test. */
  private void awaitFrees() {
    long left = demands.patience().toMillis();
    collectAndPause(Math.min(FIRST_PAUSE_MILLIS, left));
    for (long pause = FIRST_PAUSE_MILLIS; left > 0 && !held(true).isEmpty(); left -= pause) {
      SpentInstances.clearFields(context);
      pause = Math.min(4 * pause, left);
      collectAndPause(pause);
    }
  }

  private List<Memory> held(boolean withLiveThreads) {
    return test.sinceBeginning(withLiveThreads).held().stream()
        .filter(memory -> demands.ignored().stream().noneMatch(name -> isOf(memory, name)))
        .toList();
  }

  private static boolean isOf(Memory memory, String name) {
    return memory.space().equals(name)
        || memory.frames().stream()
            .anyMatch(frame -> frame.startsWith(name + ".") || frame.startsWith(name + "$"));
  }

  private static void collectAndPause(long millis) {
    System.gc();
    boolean interrupted = Thread.interrupted();
    try {
      Thread.sleep(millis);
    } catch (InterruptedException meanwhile) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
