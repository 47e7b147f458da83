package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.model.ScopePath;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the replay has counted for a path, or for the innermost frame of a call stack. */
final class ReplayPath {
  private static final PathSpaceCounters[] NO_COUNTERS = {};
  private static final long[] NO_MARKS = {};

  final ScopePath name;

  /** For a frame, the path that it continues. */
  final @Nullable ReplayPath parent;

  /** By the serial of the space. */
  @Nullable PathSpaceCounters[] counters = NO_COUNTERS;

  /** By space: the highest total of the process while one of its calls was open. */
  private long[] highWater = NO_MARKS;

  long calls;
  long durationNanos;

  /** Whether any of its blocks was seen. Those of a light recording are only counted. */
  boolean timed;

  /** Whether any of its calls was followed from its beginning. */
  boolean hasBlocks;

  @Nullable ReadingTotals readings;
  @Nullable CopyCounters copies;

  /** What the library's ledger should say of its calls and copies, by the events seen so far. */
  long expectedCalls;

  @Nullable CopyCounters expectedCopies;

  /** Whether a balance has said what those started from. */
  boolean balanced;

  ReplayPath(ScopePath name, @Nullable ReplayPath parent) {
    this.name = name;
    this.parent = parent;
  }

  @Nullable PathSpaceCounters countersIn(ReplaySpace space) {
    return space.serial < counters.length ? counters[space.serial] : null;
  }

  void raiseHighWater(ReplaySpace space, long total) {
    int index = space.serial;
    if (index >= highWater.length) {
      highWater = Arrays.copyOf(highWater, index + 1);
    }
    highWater[index] = Math.max(highWater[index], total);
  }

  long highWater(int spaceSerial) {
    return spaceSerial < highWater.length ? highWater[spaceSerial] : 0;
  }
}
