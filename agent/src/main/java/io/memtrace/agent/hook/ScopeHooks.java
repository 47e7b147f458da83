package io.memtrace.agent.hook;

import io.memtrace.internal.context.Frame;
import io.memtrace.internal.context.Tracker;
import org.jspecify.annotations.Nullable;

/** Opens and closes the scope of a method that a pattern matched. */
public final class ScopeHooks {
  private ScopeHooks() {}

  /** Returns what {@link #close} takes. A method that memtrace itself calls opens no scope. */
  public static @Nullable Object open(String label) {
    try {
      HookThreadState caller = HookThreadState.current();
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
        HookThreadState caller = HookThreadState.current();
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
