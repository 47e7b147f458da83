package io.memtrace.analyzer.model;

/**
 * The readings of all blocks of a path.
 *
 * @param calls how many of its calls have each reading
 * @param callsRead how many have any
 */
public record ReadingValues(
    MeasuredValues<Reading> values, MeasuredValues<Reading> calls, long callsRead) {
  public static final ReadingValues NONE =
      new ReadingValues(MeasuredValues.none(), MeasuredValues.none(), 0);
}
