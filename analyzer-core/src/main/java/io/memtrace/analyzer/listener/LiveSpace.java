package io.memtrace.analyzer.listener;

import io.memtrace.analyzer.model.SpaceInfo;

/** A space as a {@link Listener} sees it, while the replay goes on. */
public interface LiveSpace {
  SpaceInfo info();

  /** Counts from 0 in order of first use. Good as an array index. */
  int serial();

  /** What the process holds here now. */
  long live();

  /** How many paths and frames have used it so far. */
  int users();

  default String name() {
    return info().name();
  }
}
