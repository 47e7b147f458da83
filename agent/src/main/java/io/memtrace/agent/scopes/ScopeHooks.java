package io.memtrace.agent.scopes;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.context.ThreadContext;
import org.jspecify.annotations.Nullable;

/** Opens and closes the scope of a method that a pattern matched. */
public final class ScopeHooks {
  private ScopeHooks() {}

  /** Returns what {@link #close} takes. A method that memtrace or JFR calls opens no scope. */
  public static @Nullable Object open(String label) {
    boolean wanted = HookThreadState.current().worksForProgram() && !ThreadContext.current().busy;
    return wanted ? Tracker.scope(label) : null;
  }

  public static void close(@Nullable Object scope) {
    Tracker.closeUnlogged((Frame) scope);
  }
}
