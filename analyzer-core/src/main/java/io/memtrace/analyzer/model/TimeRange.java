package io.memtrace.analyzer.model;

/** A stretch of time, in nanoseconds since the epoch. */
public record TimeRange(long from, long to) {
  public long nanos() {
    return to - from;
  }

  public boolean contains(long time) {
    return from <= time && time <= to;
  }

  /** The shortest stretch that covers both. */
  public TimeRange join(TimeRange other) {
    return new TimeRange(Math.min(from, other.from), Math.max(to, other.to));
  }

  public boolean overlaps(TimeRange other) {
    return from <= other.to && other.from <= to;
  }
}
