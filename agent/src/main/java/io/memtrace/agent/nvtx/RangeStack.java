package io.memtrace.agent.nvtx;

import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.Losses;
import org.jspecify.annotations.Nullable;

/**
 * The pushed ranges of one thread in one domain. Every range has a level, but only one with an open
 * scope takes room. A range has none if it was lost, or if a scope around it has closed.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
final class RangeStack {
  private static final int UNBALANCED = -1;

  /** Ranges that are never popped must not fill the heap. */
  private static final int MOST_KEPT = 1 << 12;

  static final class Range {
    final int level;
    final int kept;
    final @Nullable Range below;
    @Nullable Frame scope;

    Range(int level, @Nullable Range below) {
      this.level = level;
      this.kept = below == null ? 1 : below.kept + 1;
      this.below = below;
    }
  }

  final long domain;

  /** The stack of the thread's next domain. */
  final @Nullable RangeStack next;

  private int depth;
  private @Nullable Range top;

  RangeStack(long domain, @Nullable RangeStack next) {
    this.domain = domain;
    this.next = next;
  }

  /**
   * Returns the new range's level. It has one even if this throws, so that its pop ends no other.
   */
  int push(@Nullable String name) {
    int level = depth++;
    while (top != null && (top.scope == null || top.scope.closed != 0)) {
      top = top.below;
    }
    if (top != null && top.kept == MOST_KEPT) {
      Losses.count++;
    } else if (name != null) {
      top = new Range(level, top);
      top.scope = Tracker.scope(name);
    }
    return level;
  }

  /** Returns the level of the range that has ended, or {@link #UNBALANCED}. */
  int pop() {
    if (depth == 0) {
      end(Tracker.scope("(unbalanced NVTX pop)"), true);
      return UNBALANCED;
    }
    depth--;
    Range range = top;
    if (range != null && range.level == depth) {
      top = range.below;
      end(range.scope, false);
    }
    return depth;
  }

  boolean isEmpty() {
    return depth == 0;
  }

  /** What began inside the range stays open: a Java scope, or a range of another domain. */
  private static void end(@Nullable Frame scope, boolean misused) {
    ThreadContext thread = ThreadContext.current();
    if (scope != null && thread.enter()) {
      try {
        scope.endAlone(thread, misused);
      } finally {
        thread.busy = false;
        // The report says it. A log line would come from the program's next scope.
        thread.misuse = null;
      }
    } else if (scope != null) {
      scope.closed = 1;
    }
  }
}
