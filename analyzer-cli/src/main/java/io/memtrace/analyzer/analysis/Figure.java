package io.memtrace.analyzer.analysis;

import java.util.Locale;

/** The figures of a block, a path or the process in one space. All include what lies below. */
public enum Figure {
  /** What it held when the recording starts. */
  INITIAL,
  ALLOCATIONS,
  ALLOCATED,
  /** Frees done inside it, whoever had allocated. */
  FREES,
  FREED,
  /** Allocated minus freed. */
  DELTA,
  /** What it held when the recording ends. */
  LIVE,
  /** In how many allocations. */
  LIVE_ALLOCATIONS,
  /** Of what a block allocated, what was live when it ended. */
  RETAINED,
  /** The most that was live at once of what it allocated. */
  PEAK,
  /** What it held when the process first reached its peak. */
  AT_PEAK,
  /** The highest peak of a single call. */
  BLOCK_PEAK,
  /** The highest total of the whole process while it was open. */
  HWM;

  private final String key = name().toLowerCase(Locale.ROOT);

  /** Its name in JSON and on the command line. */
  public String key() {
    return key;
  }

  /** Whether it is in bytes, and not a count. */
  public boolean isSize() {
    return this != ALLOCATIONS && this != FREES && this != LIVE_ALLOCATIONS;
  }
}
