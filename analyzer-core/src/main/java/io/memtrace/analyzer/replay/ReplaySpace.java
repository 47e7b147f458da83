package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.exactness.Faults;
import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.model.SpaceInfo;
import java.util.ArrayList;
import java.util.List;

/** A space during the replay, with the whole process's total in it. */
final class ReplaySpace extends LiveSpace {

  /** A parent's come before its children's. */
  final List<PathSpaceCounters> counters = new ArrayList<>();

  final FrameTotals frames = new FrameTotals();
  final HighWater highWater = new HighWater();
  long live;
  long peak;
  long peakTime;

  /**
   * Counts the new peaks. A path's counters tell by it whether there was one since they changed.
   */
  long peaks = 1;

  boolean complete = true;
  Faults faults = Faults.NONE;
  Libraries libraries = Libraries.NONE;

  ReplaySpace(SpaceInfo info, int serial) {
    super(info, serial);
  }

  @Override
  public long live() {
    return live;
  }

  @Override
  public Libraries libraries() {
    return libraries;
  }

  @Override
  public int users() {
    return counters.size();
  }

  /** Follows a change in one path's counters. */
  void change(long bytes, long time, long blocksBegun) {
    if (bytes < 0) {
      highWater.beforeFall(live, blocksBegun);
    }
    live += bytes;
    if (live > peak) {
      newPeak(time);
    }
  }

  void newPeak(long time) {
    peak = live;
    peakTime = time;
    peaks++;
  }
}
