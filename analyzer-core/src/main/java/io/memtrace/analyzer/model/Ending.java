package io.memtrace.analyzer.model;

/** How a process stood as its recording ended. */
public enum Ending {
  /** It was killed, halted or crashed. */
  ABRUPTLY,
  NORMALLY,
  RUNNING
}
