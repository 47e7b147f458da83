package io.memtrace.internal.guard;

/** Counts the reports that could not be recorded. Every checkpoint carries the count. */
public final class Losses {
  /**
   * A handler adds to this directly, because with a full stack or heap it can neither call nor
   * allocate. Threads that race can make it too low, but never zero again.
   */
  public static volatile long count;

  private Losses() {}
}
