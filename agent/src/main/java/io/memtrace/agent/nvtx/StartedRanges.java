package io.memtrace.agent.nvtx;

import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.guard.AddressTable;
import io.memtrace.internal.guard.Losses;
import java.util.concurrent.atomic.AtomicInteger;

/** The ranges that were started, by id. Each is a block that any thread may end. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class StartedRanges {
  /** Ranges that are never ended must not fill the heap. */
  private static final int MOST_OPEN = 1 << 16;

  private static final AddressTable<Frame> OPEN = new AddressTable<>();
  private static final AtomicInteger COUNT = new AtomicInteger();

  private StartedRanges() {}

  public static void start(long id, String name) {
    if (COUNT.get() >= MOST_OPEN) {
      Losses.count++;
      return;
    }
    Frame block = Tracker.begin(name);
    if (block != null) {
      OPEN.put(id, block);
      COUNT.incrementAndGet();
    }
  }

  /** A second end does nothing, as with a scope. */
  public static void end(long id) {
    Frame block = OPEN.remove(id);
    if (block != null) {
      COUNT.decrementAndGet();
      Tracker.closeUnlogged(block);
    }
  }
}
