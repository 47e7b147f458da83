package io.memtrace.analyzer.model;

import java.util.ArrayList;
import java.util.List;

/** Calls and bytes of copies, for the directions that have a call. */
public record Copies(MeasuredValues<Direction> calls, MeasuredValues<Direction> bytes) {
  public static final Copies NONE = new Copies(MeasuredValues.none(), MeasuredValues.none());

  public List<Direction> directions() {
    List<Direction> used = new ArrayList<>(Direction.ALL);
    used.removeIf(way -> !calls.has(way));
    return used;
  }
}
