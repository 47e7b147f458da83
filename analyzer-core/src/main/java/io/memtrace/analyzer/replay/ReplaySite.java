package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Site;
import org.jspecify.annotations.Nullable;

/** What the replay has counted for one site, from the ledger's balances or from events. */
final class ReplaySite {
  final Site site;
  final ExpectedBalance path;

  /** For a site that events tell of: the counters of its innermost frame. */
  final @Nullable PathSpaceCounters frame;

  long initial;
  long live;
  long count;
  long allocations;
  long allocated;
  boolean estimated;

  /** The live bytes in its latest balance, which may still wait for its checkpoint. */
  long latest;

  /** Counts the checkpoints up to the one in which it last changed. */
  long changedAt;

  private long liveAtHighest;
  private long peaksSeen;

  ReplaySite(Site site, ExpectedBalance path, @Nullable PathSpaceCounters frame) {
    this.site = site;
    this.path = path;
    this.frame = frame;
  }

  /** {@code peaks} counts the space's new highs before the checkpoint that brings the change. */
  void hold(long bytes, long more, long peaks) {
    if (peaksSeen != peaks) {
      peaksSeen = peaks;
      liveAtHighest = live;
    }
    live += bytes;
    count += more;
  }

  /** The window opens. */
  void restart() {
    initial = live;
    allocations = 0;
    allocated = 0;
  }

  long get(Figure figure) {
    return switch (figure) {
      case INITIAL -> initial;
      case LIVE -> live;
      case LIVE_ALLOCATIONS -> count;
      case ALLOCATIONS -> allocations;
      case ALLOCATED -> allocated;
      case AT_HIGHEST -> peaksSeen == path.counters.space.peaks ? liveAtHighest : live;
      default -> throw new IllegalArgumentException("a site has no " + figure);
    };
  }
}
