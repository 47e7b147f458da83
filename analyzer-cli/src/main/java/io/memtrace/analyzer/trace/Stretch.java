package io.memtrace.analyzer.trace;

/** A stretch of time, in nanoseconds since the epoch. */
public record Stretch(long from, long to) {
  /** The shortest stretch that covers both. */
  public Stretch join(Stretch other) {
    return new Stretch(Math.min(from, other.from), Math.max(to, other.to));
  }

  public boolean overlaps(Stretch other) {
    return from <= other.to && other.from <= to;
  }
}
