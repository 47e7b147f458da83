package io.memtrace.agent.resident;

/** The addresses from {@code start} up to {@code end}. */
public record Range(long start, long end) {
  static final Range NONE = new Range(0, 0);
}
