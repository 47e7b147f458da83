package io.memtrace.analyzer.analysis;

import java.util.ArrayList;
import java.util.List;

/** A space during the replay, with the whole process's total in it. */
public final class LiveSpace {
  private final String name;
  private final int serial;

  final List<PathSpaceCounters> cells = new ArrayList<>();
  final HighWater highWater = new HighWater();

  long live;
  long peak;
  long peakTime;

  /**
   * Counts the new peaks. A {@link PathSpaceCounters} tells by it whether there was one since it
   * changed.
   */
  long peaks = 1;

  boolean complete = true;

  LiveSpace(String name, int serial) {
    this.name = name;
    this.serial = serial;
  }

  public String name() {
    return name;
  }

  /** Counts from 0 in order of first use. Good as an array index. */
  public int serial() {
    return serial;
  }

  /** What the process holds here now. */
  public long live() {
    return live;
  }

  /** Follows a change in one of its cells. */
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
