package io.memtrace.analyzer.analysis;

import com.carrotsearch.hppc.IntLongHashMap;
import com.carrotsearch.hppc.IntLongMap;
import com.carrotsearch.hppc.procedures.IntLongProcedure;

/** Who held a space from one change to the next, as a difference from the state kept before. */
public final class HolderSnapshot {
  static final long NO_FAILURE = -1;

  long time;
  long until;
  long live;
  IntLongHashMap changes = new IntLongHashMap();

  /** Whether no other state in its slot of time is higher. */
  boolean highest;

  /** Whether it is the window's first or last state, or that of an early failure. */
  boolean pinned;

  /** The numbers of the first and the last allocation that failed in it, counted from 0. */
  long firstFailure = NO_FAILURE;

  long lastFailure = NO_FAILURE;

  public long time() {
    return time;
  }

  /** When the next change or checkpoint came. */
  public long until() {
    return until;
  }

  /** What the whole process held. */
  public long live() {
    return live;
  }

  /** By {@link ScopePath#serial}: how much more a path or frame holds itself. Do not change it. */
  public IntLongMap changes() {
    return changes;
  }

  /** Takes over the changes of a state that is not kept. The smaller map goes into the larger. */
  void absorb(HolderSnapshot dropped) {
    boolean larger = dropped.changes.size() > changes.size();
    IntLongHashMap into = larger ? dropped.changes : changes;
    (larger ? changes : dropped.changes).forEach((IntLongProcedure) into::addTo);
    changes = into;
  }
}
