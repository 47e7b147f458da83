package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.input.Problem;
import java.io.Serializable;
import java.util.Comparator;

/** A file that adds nothing to the fleet. The reason reads on from its name, as in "is empty". */
public record Skipped(String source, String reason) implements Serializable {
  static final Comparator<Skipped> ORDER =
      Comparator.comparing(Skipped::source).thenComparing(Skipped::reason);

  public static Skipped of(Problem problem) {
    return new Skipped(problem.source(), problem.cause());
  }

  /** One file must never end the run, even by a fault of ours or by shrinking while mapped. */
  static Skipped after(String source, Throwable failure) {
    return new Skipped(
        source,
        failure instanceof DataException
            ? String.valueOf(failure.getMessage()).replace(source + ": ", "")
            : "could not be analyzed (" + failure + "). Run memtrace why on it to learn more");
  }
}
