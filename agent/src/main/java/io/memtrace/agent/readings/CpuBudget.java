package io.memtrace.agent.readings;

import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/** Holds a thread to half a percent of a core, after a burst that serves a short recording. */
final class CpuBudget {
  private static final int SHARE = 200;
  private static final long BURST_NANOS = 250_000_000;

  private final LongSupplier clock;
  private final LongSupplier threadTime;
  private long credit = BURST_NANOS;
  private long earnedUntil;
  private long begun;
  private boolean overdrawn;

  CpuBudget(LongSupplier clock, LongSupplier threadTime) {
    this.clock = clock;
    this.threadTime = threadTime;
    earnedUntil = clock.getAsLong();
  }

  /** It takes the time that passed for the time that was used, where the JVM does not tell. */
  static CpuBudget ofCallingThread() {
    try {
      LongSupplier used = ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;
      return new CpuBudget(System::nanoTime, used.getAsLong() < 0 ? System::nanoTime : used);
    } catch (RuntimeException | LinkageError noManagement) {
      return new CpuBudget(System::nanoTime, System::nanoTime);
    }
  }

  /**
   * Begins a piece of work, and says whether there is time for it.
   *
   * @param needed whether it may run up a debt, which it can do once until that is paid
   */
  boolean begin(boolean needed) {
    long now = clock.getAsLong();
    credit = Math.min(BURST_NANOS, credit + (now - earnedUntil) / SHARE);
    earnedUntil = now;
    begun = threadTime.getAsLong();
    boolean allowed = credit > 0 || (needed && !overdrawn);
    overdrawn = credit <= 0 && (overdrawn || needed);
    return allowed;
  }

  /** The program may turn the thread's clock off at any time, which then reads -1. */
  void end() {
    long ended = threadTime.getAsLong();
    credit -= begun == -1 || ended == -1 ? clock.getAsLong() - earnedUntil : ended - begun;
  }
}
