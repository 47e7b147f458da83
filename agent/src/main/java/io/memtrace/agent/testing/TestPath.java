package io.memtrace.agent.testing;

import io.memtrace.internal.context.Frame;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.snapshot.PathReading;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path of the ledger that one test has at a time, for its own thread or one that it started. */
final class TestPath {
  final PathNode node;

  /** A block of the path, for threads to enter. */
  final @Nullable Frame block;

  /** Null while no test has it. */
  volatile @Nullable TestRun test;

  /** What earlier tests left on it. */
  PathReading earlier = PathReading.NOTHING;

  /** Whether some of that is a leak, whose later free could hide a new one from the same stack. */
  boolean hasLeak;

  /** Weak, since a thread that has ended still refers to its task. Guarded by the test's lock. */
  final List<WeakReference<Thread>> threads = new ArrayList<>();

  TestPath(PathNode node, @Nullable Frame block) {
    this.node = node;
    this.block = block;
  }

  boolean hasLiveThread() {
    for (int i = 0; i < threads.size(); i++) {
      Thread thread = threads.get(i).get();
      if (thread != null && thread.isAlive()) {
        return true;
      }
    }
    return false;
  }
}
