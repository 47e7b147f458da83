package io.memtrace.analyzer.model;

import java.util.List;

/** Calls and bytes of copies, for the directions that have a call. */
public record Copies(MeasuredValues<Direction> calls, MeasuredValues<Direction> bytes) {
  public static final Copies NONE = new Copies(MeasuredValues.none(), MeasuredValues.none());

  public List<Direction> directions() {
    return Direction.ALL.stream().filter(calls::has).toList();
  }

  public long totalBytes() {
    return Direction.ALL.stream().mapToLong(bytes::orZero).sum();
  }
}
