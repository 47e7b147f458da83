package io.memtrace.agent.testing;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.guard.SpinLock;
import io.memtrace.internal.snapshot.LedgerSnapshot;
import io.memtrace.internal.snapshot.PathReading;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The memory of one test, and of the threads that it starts. */
public final class TestRun {
  /** Further threads share the last path. */
  private static final int MOST_PATHS = 32;

  private final SpinLock lock = new SpinLock();
  private final TestPath own = TestPaths.take();
  private final List<TestPath> paths = new ArrayList<>(List.of(own));
  private final List<Object> kept = new ArrayList<>();
  private final long lostEarlier = Losses.count;
  private final Map<TestPath, PathReading> marked = new HashMap<>();
  private boolean ended;

  private TestRun() {}

  /** {@link TestSupport#install} must have succeeded. */
  public static TestRun begin() {
    TestRun test = new TestRun();
    test.own.test = test;
    return test;
  }

  /** Counts the calling thread's work for this test, until the thread runs the result. */
  public Runnable enter() {
    Frame entry = Tracker.enter(own.block);
    return () -> Tracker.close(entry);
  }

  /** Sets the moment from which {@link #sinceMark} counts. */
  public void mark() {
    LedgerSnapshot.collectTotals();
    for (TestPath path : paths(true)) {
      marked.put(path, PathReading.of(path.node));
    }
  }

  public Findings sinceMark(boolean withLiveThreads) {
    return since(marked, withLiveThreads);
  }

  public Findings sinceBeginning(boolean withLiveThreads) {
    return since(Map.of(), withLiveThreads);
  }

  /** Why some of its memory may have been missed, whatever the space; null if none was. */
  public @Nullable String whyUnseen() {
    if (Losses.count != lostEarlier) {
      return "reports were lost while it ran, as with a full heap or stack";
    }
    boolean merged = paths(true).stream().anyMatch(path -> path.node.isOther());
    return merged || !SHARED.ledger().hasRoomForAccounts()
        ? "the ledger has reached its limit of paths"
        : null;
  }

  public void end() {
    lock.lock();
    ended = true;
    lock.locked = 0;
    kept.clear();
    for (TestPath path : paths) {
      path.test = null;
    }
    TestPaths.giveBack(paths);
  }

  /** Returns the path for a thread that is about to start, or null if the test has ended. */
  @Nullable TestPath adopt(Thread thread) {
    WeakReference<Thread> reference = new WeakReference<>(thread);
    // Creating a path writes events, which no holder of the lock may do.
    TestPath fresh = paths.size() < MOST_PATHS ? TestPaths.take() : null;
    lock.lock();
    try {
      if (ended) {
        return null;
      }
      if (fresh != null) {
        paths.add(fresh);
        fresh.test = this;
      }
      TestPath path = paths.get(paths.size() - 1);
      path.threads.add(reference);
      return path;
    } finally {
      lock.locked = 0;
    }
  }

  /** Keeps an object from the collector until the test has ended. */
  void keep(Object object) {
    lock.lock();
    try {
      if (!ended) {
        kept.add(object);
      }
    } finally {
      lock.locked = 0;
    }
  }

  private Findings since(Map<TestPath, PathReading> start, boolean withLiveThreads) {
    List<TestPath> chosen = paths(withLiveThreads);
    LedgerSnapshot.collectTotals();
    List<PathReading> changes = new ArrayList<>();
    for (TestPath path : chosen) {
      changes.add(PathReading.of(path.node).minus(start.getOrDefault(path, path.earlier)));
    }
    return new Findings(changes);
  }

  private List<TestPath> paths(boolean withLiveThreads) {
    List<TestPath> chosen = new ArrayList<>();
    lock.lock();
    try {
      for (int i = 0; i < paths.size(); i++) {
        if (withLiveThreads || !paths.get(i).hasLiveThread()) {
          chosen.add(paths.get(i));
        }
      }
    } finally {
      lock.locked = 0;
    }
    return chosen;
  }
}
