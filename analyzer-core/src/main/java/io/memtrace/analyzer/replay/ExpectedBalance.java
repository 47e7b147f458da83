package io.memtrace.analyzer.replay;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the library's ledger should say of one path and space, by the events seen so far. */
final class ExpectedBalance {
  final PathSpaceCounters counters;

  long liveBytes;
  long liveCount;
  long allocations;
  long allocatedBytes;
  long frees;
  long freedBytes;
  long failedAllocations;
  long failedFrees;

  /** Whether a balance has said what the totals started from. */
  boolean balanced;

  /** Allocations up to this number lie with the path itself, whatever their stacks were. */
  long framesClearedAt;

  private @Nullable Set<PathSpaceCounters> frames;
  private long heldAtFailure;
  private long failuresSeen;

  ExpectedBalance(PathSpaceCounters counters) {
    this.counters = counters;
  }

  /** The counters of the stack frames that hold a part of it. */
  Set<PathSpaceCounters> frames() {
    if (frames == null) {
      frames = new LinkedHashSet<>();
    }
    return frames;
  }

  /** {@code failures} counts the failed allocations so far. */
  void hold(long bytes, long count, long failures) {
    if (failuresSeen != failures) {
      failuresSeen = failures;
      heldAtFailure = liveBytes;
    }
    liveBytes += bytes;
    liveCount += count;
  }

  /** What it held when the latest allocation failed. */
  long heldAtFailure(long failures) {
    return failuresSeen == failures ? heldAtFailure : liveBytes;
  }
}
