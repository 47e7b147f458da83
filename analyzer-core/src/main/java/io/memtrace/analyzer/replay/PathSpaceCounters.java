package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.model.Figure;
import org.jspecify.annotations.Nullable;

/** One path in one space. Its counters are its own; the totals include the paths below. */
final class PathSpaceCounters {
  final ReplayPath path;
  final ReplaySpace space;

  /** For a frame, those of the path that it continues. */
  final @Nullable PathSpaceCounters parent;

  long held;
  long heldCount;
  long initial;
  long allocations;
  long allocated;
  long frees;
  long freed;

  long blockPeak;
  long retained;

  /** For a path that the library keeps a balance of. */
  @Nullable ExpectedBalance expected;

  /** By figure: what the ledger's sites have taken from a path, or given to a frame. */
  private long @Nullable [] handed;

  private long totalHeld;
  private long totalPeak;
  private long heldAtPeak;
  private long peaksSeen;

  PathSpaceCounters(ReplayPath path, ReplaySpace space, @Nullable PathSpaceCounters parent) {
    this.path = path;
    this.space = space;
    this.parent = parent;
  }

  /** Changes what it holds. The space must follow, after it. */
  void hold(long bytes, long count) {
    // Saving the old value only now spares a visit to every path at every new peak.
    if (peaksSeen != space.peaks) {
      peaksSeen = space.peaks;
      heldAtPeak = held;
    }
    held += bytes;
    heldCount += count;
    if (path.name.isFrame()) {
      space.frames.hold(path.name, bytes);
    }
    for (PathSpaceCounters counters = this; counters != null; counters = counters.parent) {
      counters.totalHeld += bytes;
      counters.totalPeak = Math.max(counters.totalPeak, counters.totalHeld);
    }
  }

  void hand(Figure figure, long amount) {
    if (handed == null) {
      handed = new long[Figure.ALL.size()];
    }
    handed[figure.ordinal()] += amount;
  }

  /** Its own share of an additive figure, or the whole of any other. */
  long get(Figure figure) {
    return counted(figure) + (handed == null ? 0 : handed[figure.ordinal()]);
  }

  private long counted(Figure figure) {
    return switch (figure) {
      case INITIAL -> initial;
      case ALLOCATIONS -> allocations;
      case ALLOCATED -> allocated;
      case FREES -> frees;
      case FREED -> freed;
      case DELTA -> allocated - freed;
      case LIVE -> held;
      case LIVE_ALLOCATIONS -> heldCount;
      case RETAINED -> retained;
      case PEAK, HIGHEST -> totalPeak;
      case AT_PEAK, AT_HIGHEST -> peaksSeen == space.peaks ? heldAtPeak : held;
      case BLOCK_PEAK -> blockPeak;
      case HWM -> path.highWater(space.serial);
    };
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
