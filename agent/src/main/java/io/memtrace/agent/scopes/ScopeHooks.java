package io.memtrace.agent.scopes;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.Guard;
import org.jspecify.annotations.Nullable;

/** Opens and closes the scope of a method that a pattern matched. */
public final class ScopeHooks {
  private ScopeHooks() {}

  /**
   * Returns what {@link #close} takes. A method that memtrace, JFR or a class transformer calls
   * opens no scope.
   */
  public static @Nullable Object open(String label) {
    Guard guard = ThreadContext.current();
    boolean wanted =
        !guard.busy && guard.transforming == 0 && HookThreadState.current().worksForProgram();
    return wanted ? Tracker.scope(label) : null;
  }

  public static void close(@Nullable Object scope) {
    Tracker.closeUnlogged((Frame) scope);
  }
}
