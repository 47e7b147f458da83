package io.memtrace.analyzer.timeline;

import com.carrotsearch.hppc.IntLongHashMap;
import com.carrotsearch.hppc.procedures.IntLongProcedure;
import java.util.HashMap;
import java.util.Map;

/** Who held a space from one change to the next, as a difference from the state kept before. */
final class HolderSnapshot {
  static final long NO_FAILURE = -1;

  long time;
  long until;
  long live;
  boolean atCheckpoint;

  /** By a path's serial, or by the complement of a site's number. */
  IntLongHashMap changes = new IntLongHashMap();

  /** Whether no other state in its slot of time is higher. */
  boolean highest;

  /** Whether it is the window's first or last state, or that of an early failure. */
  boolean pinned;

  /** The numbers of the first and the last allocation that failed in it, counted from 0. */
  long firstFailure = NO_FAILURE;

  long lastFailure = NO_FAILURE;

  Timeline.State result() {
    Map<Integer, Long> paths = new HashMap<>();
    Map<Integer, Long> sites = new HashMap<>();
    changes.forEach(
        (IntLongProcedure)
            (key, bytes) -> (key < 0 ? sites : paths).put(key < 0 ? ~key : key, bytes));
    return new Timeline.State(
        time, until, live, Map.copyOf(paths), Map.copyOf(sites), atCheckpoint);
  }

  /** Takes over the changes of a state that is not kept. The smaller map goes into the larger. */
  void absorb(HolderSnapshot dropped) {
    boolean larger = dropped.changes.size() > changes.size();
    IntLongHashMap into = larger ? dropped.changes : changes;
    (larger ? changes : dropped.changes).forEach((IntLongProcedure) into::addTo);
    changes = into;
  }
}
