package io.memtrace.agent.threads;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.AddressTable;
import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.sites.Stack;
import org.jspecify.annotations.Nullable;

/** Keeps where each platform thread was started, under its id, until it ends. */
public final class ThreadHooks {
  private static final AddressTable<Stack> STARTED = new AddressTable<>();

  private ThreadHooks() {}

  /** Called before the start, since the thread may end at once. Returns null if it kept nothing. */
  public static @Nullable Object starting(long id) {
    ThreadContext thread = ThreadContext.current();
    // No figure depends on it, so inside another report it is left out and is no loss.
    if (thread.busy || !HookThreadState.current().worksForProgram() || STARTED.get(id) != null) {
      return null;
    }
    thread.busy = true;
    try {
      Stack stack = Sites.walk();
      if (stack != null) {
        STARTED.put(id, stack);
      }
      return stack;
    } finally {
      thread.busy = false;
    }
  }

  /** A thread that is started a second time keeps its first stack. */
  public static void notStarted(long id, @Nullable Object kept) {
    if (kept != null) {
      STARTED.remove(id);
    }
  }

  public static void ending(long id) {
    STARTED.remove(id);
  }

  /** The stack's id, or 0. */
  static int stackOf(long id) {
    Stack stack = STARTED.get(id);
    return stack == null ? 0 : stack.id();
  }
}
