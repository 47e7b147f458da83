package io.memtrace.agent.pool;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.internal.bridge.SpaceKey;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Token;
import io.memtrace.internal.guard.SpinLock;
import io.memtrace.internal.ledger.SpaceState;
import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.sites.Stack;
import org.jspecify.annotations.Nullable;

/** The space of one library's single buffers. It enters the ledger with its first use. */
public final class PoolSpace {
  public static final PoolSpace NETTY = new PoolSpace("pool:netty");
  public static final PoolSpace ARROW = new PoolSpace("pool:arrow");

  // The bits that docs/events.md lists.
  private static final int NOT_COMPLETE = 64;
  private static final int NOT_TRACKED = 8192;

  private final SpaceKey key;
  private final Stack mark;
  private final SpinLock changing = new SpinLock();
  private @Nullable SpaceState state;
  private volatile boolean used;
  private boolean leftAlone;

  private PoolSpace(String name) {
    key = new SpaceKey(name);
    mark = Sites.STACKS.of("(" + name + ")");
  }

  /** A buffer that a pool takes for itself, as a chunk or for Arrow, is not counted. */
  public @Nullable Token allocated(long bytes) {
    HookThreadState thread = HookThreadState.current();
    return thread.pool == null && thread.worksForProgram() ? Tracker.allocated(key(), bytes) : null;
  }

  /** Counts a refused request, for the pool that the program asked. */
  public void refused(long bytes) {
    HookThreadState thread = HookThreadState.current();
    if (thread.worksForProgram()) {
      Tracker.allocationFailed((ARROW.mark.equals(thread.pool) ? ARROW : this).key(), bytes);
    }
  }

  /** Marks the thread's host memory as this pool's, until the result is given to {@link #left}. */
  public @Nullable Object entering() {
    HookThreadState thread = HookThreadState.current();
    if (thread.pool != null) {
      return null;
    }
    thread.pool = mark;
    return thread;
  }

  public static void left(@Nullable Object entered) {
    if (entered instanceof HookThreadState thread) {
      thread.pool = null;
    }
  }

  /** Says in the recording that a copy of the library has no hooks. */
  public void leftAlone() {
    update(false, true);
  }

  private SpaceKey key() {
    if (!used) {
      update(true, false);
    }
    return key;
  }

  private void update(boolean nowUsed, boolean nowLeftAlone) {
    changing.lock();
    try {
      if (state == null) {
        state = SHARED.ledger().totalsOnlySpace(key.name());
      }
      leftAlone |= nowLeftAlone;
      used = used || nowUsed;
      state.set(!leftAlone ? 0 : used ? NOT_COMPLETE : NOT_TRACKED, 0);
    } finally {
      changing.locked = 0;
    }
  }
}
