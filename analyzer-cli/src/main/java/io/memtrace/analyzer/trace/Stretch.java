package io.memtrace.analyzer.trace;

/** A stretch of time, in nanoseconds since the epoch. */
public record Stretch(long from, long to) {
  public boolean overlaps(Stretch other) {
    return from <= other.to && other.from <= to;
  }
}
