package io.memtrace.analyzer.listener;

import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.model.SpaceInfo;

/** A space as a {@link Listener} sees it. Only the replay, which extends it, can change it. */
public abstract class LiveSpace {
  public final SpaceInfo info;

  /** Counts from 0 in order of first use. Good as an array index. */
  public final int serial;

  protected LiveSpace(SpaceInfo info, int serial) {
    this.info = info;
    this.serial = serial;
  }

  public String name() {
    return info.name();
  }

  /** What the process holds here now. */
  public abstract long live();

  /** Which native libraries hold that. */
  public Libraries libraries() {
    return Libraries.NONE;
  }

  /** How many paths and frames have used it so far. */
  public abstract int users();
}
