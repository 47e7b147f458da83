package io.memtrace.analyzer.process;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what gives no notice, such as the end of a process that is not a child. */
public final class Polling {
  private static final Duration LIMIT = Duration.ofSeconds(30);
  private static final Duration PAUSE = Duration.ofMillis(20);

  private Polling() {}

  /** Returns false if the condition still does not hold after half a minute. */
  public static boolean until(BooleanSupplier condition) {
    return until(LIMIT, condition);
  }

  static boolean until(Duration limit, BooleanSupplier condition) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    return true;
  }

  /** Returns false if the process still runs after half a minute. */
  public static boolean untilEnded(long pid) {
    return until(() -> ProcessHandle.of(pid).filter(ProcFiles::isRunning).isEmpty());
  }
}
