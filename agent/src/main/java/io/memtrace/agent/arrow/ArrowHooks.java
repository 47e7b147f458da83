package io.memtrace.agent.arrow;

import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.pool.EarlyClasses;
import io.memtrace.agent.pool.PoolSpace;
import io.memtrace.agent.pool.StandIns;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Token;
import io.memtrace.internal.sites.Stack;
import org.jspecify.annotations.Nullable;

/** Counts Arrow's memory by the sizes that its own allocators count. */
public final class ArrowHooks {
  private static final AllocatorNames NAMES = new AllocatorNames();
  private static final StandIns<TrackedMemory> STAND_INS = new StandIns<>();

  private ArrowHooks() {}

  public static void allocated(@Nullable Object manager, long bytes) {
    if (manager instanceof TrackedMemory memory) {
      memory.memtraceToken = PoolSpace.ARROW.allocated(bytes);
    } else if (manager != null && EarlyClasses.needsStandIn(manager)) {
      STAND_INS.add(manager, new TrackedMemory()).memtraceToken = PoolSpace.ARROW.allocated(bytes);
    } else if (manager != null && !LateStart.isUnderWay()) {
      PoolSpace.ARROW.leftAlone();
    }
  }

  public static void wrapped(Object ledger, long bytes) {
    Object manager = EarlyClasses.innerOf(ledger);
    allocated(manager != null ? manager : ledger, bytes);
  }

  /**
   * Frees the memory if it is unused.
   *
   * @param unused whether no allocator refers to the memory any longer
   */
  public static void released(Object manager, boolean unused) {
    if (!unused) {
      return;
    }
    TrackedMemory memory = manager instanceof TrackedMemory own ? own : STAND_INS.remove(manager);
    if (memory != null) {
      Token token = memory.memtraceToken;
      memory.memtraceToken = null;
      Tracker.release(token);
    }
  }

  /** Where the allocator cannot be named, the stack of the call stands in for it. */
  public static void handedTo(Object manager, Object allocator) {
    TrackedMemory memory = manager instanceof TrackedMemory own ? own : STAND_INS.get(manager);
    Token token = memory == null ? null : memory.memtraceToken;
    if (token != null && token.hasSite()) {
      Object name = EarlyClasses.innerOf(allocator);
      Stack place = name instanceof String text ? NAMES.placeOf(text) : null;
      Tracker.seen(token, place == null ? Tracker.walkFor(token) : place);
    }
  }

  public static void answered(long bytes, boolean granted) {
    if (!granted) {
      PoolSpace.ARROW.refused(bytes);
    }
  }
}
