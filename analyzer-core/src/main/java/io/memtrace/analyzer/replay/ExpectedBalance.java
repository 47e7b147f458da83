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

  /** How many of its allocations had an event with a call stack. */
  long stackedAllocations;

  private @Nullable Set<ReplaySite> stacks;

  ExpectedBalance(PathSpaceCounters counters) {
    this.counters = counters;
  }

  /** The sites that hold a part of it, by the call stacks of events. */
  Set<ReplaySite> stacks() {
    if (stacks == null) {
      stacks = new LinkedHashSet<>();
    }
    return stacks;
  }

  void hold(long bytes, long count) {
    liveBytes += bytes;
    liveCount += count;
  }
}
