package io.memtrace.agent.hook;

import io.memtrace.internal.tracking.Frame;
import io.memtrace.internal.tracking.Tracker;
import org.jspecify.annotations.Nullable;

/** Opens and closes the scope of a method that a pattern matched. */
public final class ScopeHooks {
  private ScopeHooks() {}

  /** Returns what {@link #close} takes. A method that memtrace itself calls opens no scope. */
  public static @Nullable Object open(String label) {
    try {
      Caller caller = Caller.current();
      if (caller.enter()) {
        try {
          return Tracker.scope(label);
        } finally {
          caller.leave(true);
        }
      }
    } catch (Throwable fault) {
      Notices.lostReport(fault);
    }
    return null;
  }

  public static void close(@Nullable Object scope) {
    try {
      if (scope instanceof Frame frame) {
        Caller caller = Caller.current();
        boolean outermost = caller.enter();
        try {
          frame.close();
        } finally {
          caller.leave(outermost);
        }
      }
    } catch (Throwable fault) {
      Notices.lostReport(fault);
    }
  }
}
