package io.memtrace.analyzer.leaks;

/** How what a path holds has moved. */
public enum Trend {
  /** Its floor keeps rising. */
  GROWING,
  /** Its floor rose for as long as the process was busy, but that was a while ago. */
  PAUSED,
  /** It rose or may have, with too few checkpoints to tell how. */
  UNDECIDED,
  /** Most of it came at the very end, as with requests in flight. */
  RECENT,
  /** It gives memory back, and its floor does not keep rising, as with a pool. */
  BOUNDED,
  /** It filled and then stayed as it was, as a cache does. */
  FILLED;

  public boolean rises() {
    return this == GROWING || this == PAUSED;
  }

  /** A holder that allocated more than it kept gave some back, even if its history missed that. */
  Trend given(boolean turnover) {
    return this == FILLED && turnover ? BOUNDED : this;
  }
}
