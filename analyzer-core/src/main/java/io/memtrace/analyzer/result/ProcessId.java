package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.Origin;
import io.memtrace.analyzer.words.Times;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells one process of the input from the others.
 *
 * @param index its place among them, in order of their start
 * @param start when its recording starts, in nanoseconds since the epoch
 */
public record ProcessId(int index, OptionalLong pid, long start, Origin origin) {
  /** For example "process 1 (pid 4242)". */
  public String name() {
    return "process " + index + (pid.isPresent() ? " (pid " + pid.getAsLong() + ")" : "");
  }

  /** Their names and starts, for a user to choose from. */
  public static String describe(Stream<ProcessId> all) {
    return all.map(id -> id.name() + " from " + Times.iso(id.start))
        .collect(Collectors.joining(", "));
  }
}
