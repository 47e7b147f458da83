package io.memtrace.agent.testing;

import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.AddressTable;
import io.memtrace.internal.guard.SpinLock;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.snapshot.LedgerSnapshot;
import io.memtrace.internal.snapshot.PathReading;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Hands out the tests' paths. The ledger forgets none, so each serves many tests in turn. */
final class TestPaths {
  /** Below the ledger's limit of siblings. */
  private static final int PER_GROUP = 1000;

  /** Paths that hold a leak are used again only once there are this many. */
  private static final int MOST_WITH_LEAKS = 256;

  private static final AddressTable<TestPath> BY_ID = new AddressTable<>();
  private static final AtomicInteger CREATED = new AtomicInteger();
  private static final SpinLock LOCK = new SpinLock();

  /** Those that hold a leak come first, with the oldest last among them. Guarded by the lock. */
  private static final List<TestPath> IDLE = new ArrayList<>();

  /** Those whose test has ended, and whose threads may not have. Guarded by the class. */
  private static final List<TestPath> ENDING = new ArrayList<>();

  private TestPaths() {}

  /** The test's path that this one is, or lies below. */
  static @Nullable TestPath around(PathNode node) {
    return BY_ID.get(node.ancestor(2).id());
  }

  /** It may be called by a hook. */
  static TestPath take() {
    LOCK.lock();
    try {
      int last = IDLE.size() - 1;
      if (last >= 0 && (!IDLE.get(last).hasLeak || last >= MOST_WITH_LEAKS)) {
        return IDLE.remove(last);
      }
    } finally {
      LOCK.locked = 0;
    }
    return create();
  }

  static synchronized void giveBack(List<TestPath> paths) {
    ENDING.addAll(paths);
    List<TestPath> ended = new ArrayList<>();
    for (Iterator<TestPath> each = ENDING.iterator(); each.hasNext(); ) {
      TestPath path = each.next();
      if (!path.hasLiveThread()) {
        each.remove();
        ended.add(path);
      }
    }
    LedgerSnapshot.collectTotals();
    for (TestPath path : ended) {
      path.threads.clear();
      path.earlier = PathReading.of(path.node);
      path.hasLeak = !Findings.leaksAmong(path.earlier.sites()).isEmpty();
      LOCK.lock();
      try {
        IDLE.add(path.hasLeak ? 0 : IDLE.size(), path);
      } finally {
        LOCK.locked = 0;
      }
    }
  }

  private static TestPath create() {
    int number = CREATED.getAndIncrement();
    Frame top = Tracker.enter(null);
    Frame group = Tracker.scope("(tests " + (number / PER_GROUP + 1) + ")");
    Frame block = Tracker.scope("(test " + (number + 1) + ")");
    TestPath path = new TestPath(ThreadContext.current().path(), block);
    Tracker.closeUnlogged(block);
    Tracker.closeUnlogged(group);
    Tracker.closeUnlogged(top);
    BY_ID.put(path.node.id(), path);
    return path;
  }
}
