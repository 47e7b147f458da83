package io.memtrace.analyzer.analysis;

import org.jspecify.annotations.Nullable;

/** One path in one space. Its counters are its own; the totals include the paths below. */
final class PathSpaceCounters {
  final ScopePath path;
  final LiveSpace space;
  final @Nullable PathSpaceCounters parent;

  long held;
  long heldCount;
  long initial;
  long allocations;
  long allocated;
  long frees;
  long freed;

  long totalHeld;
  long totalPeak;
  long blockPeak;

  /** For a path that the library keeps a balance of. */
  @Nullable ExpectedBalance account;

  private long heldAtPeak;
  private long peaksSeen;

  PathSpaceCounters(ScopePath path, LiveSpace space, @Nullable PathSpaceCounters parent) {
    this.path = path;
    this.space = space;
    this.parent = parent;
  }

  /** Changes what it holds. The space must follow, after it. */
  void hold(long bytes, long count) {
    // Saving the old value only now spares a visit to every cell at every new peak.
    if (peaksSeen != space.peaks) {
      peaksSeen = space.peaks;
      heldAtPeak = held;
    }
    held += bytes;
    heldCount += count;
    for (PathSpaceCounters cell = this; cell != null; cell = cell.parent) {
      cell.totalHeld += bytes;
      cell.totalPeak = Math.max(cell.totalPeak, cell.totalHeld);
    }
  }

  long heldAtPeak() {
    return peaksSeen == space.peaks ? heldAtPeak : held;
  }

  /** The window opens: counters begin at zero, and what is live stays live. */
  void restart() {
    initial = held;
    totalPeak = totalHeld;
    allocations = 0;
    allocated = 0;
    frees = 0;
    freed = 0;
  }
}
