package io.memtrace.agent.nvtx;

import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.AddressTable;
import org.jspecify.annotations.Nullable;

/**
 * A thread's pushed ranges. They are kept here and not in C, since a virtual thread may pop on
 * another carrier than the one that it pushed on.
 */
public final class ThreadRanges {
  private static final ThreadLocal<ThreadRanges> CURRENT = new ThreadLocal<>();

  /** Those of native threads between two attachments, each of which is a new Java thread. */
  private static final AddressTable<ThreadRanges> DETACHED = new AddressTable<>();

  private final ThreadContext context = ThreadContext.current();
  private @Nullable RangeStack stacks;

  private ThreadRanges() {}

  /** Opens a scope, unless the name is null. Returns the range's level in its domain, from 0. */
  public static int push(long domain, @Nullable String name) {
    return stackOf(domain).push(name);
  }

  /** Returns the level of the range that it ends, or a negative number if there is none. */
  public static int pop(long domain) {
    return stackOf(domain).pop();
  }

  /** Keeps the thread's open ranges under a key, and says whether it has any. */
  public static boolean detaching(long key) {
    ThreadRanges ranges = CURRENT.get();
    RangeStack stack = ranges == null ? null : ranges.stacks;
    while (stack != null && stack.isEmpty()) {
      stack = stack.next;
    }
    if (ranges != null && stack != null) {
      DETACHED.put(key, ranges);
    }
    return stack != null;
  }

  /** Makes the ranges that were kept under a key the calling thread's. */
  public static void attached(long key) {
    ThreadRanges ranges = DETACHED.remove(key);
    if (ranges != null) {
      CURRENT.set(ranges);
      ranges.context.makeCurrent();
    }
  }

  private static RangeStack stackOf(long domain) {
    ThreadRanges ranges = CURRENT.get();
    if (ranges == null) {
      ranges = new ThreadRanges();
      CURRENT.set(ranges);
    }
    for (RangeStack stack = ranges.stacks; stack != null; stack = stack.next) {
      if (stack.domain == domain) {
        return stack;
      }
    }
    ranges.stacks = new RangeStack(domain, ranges.stacks);
    return ranges.stacks;
  }
}
