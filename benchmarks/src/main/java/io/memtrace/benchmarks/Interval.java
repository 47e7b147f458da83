package io.memtrace.benchmarks;

import org.openjdk.jmh.util.ListStatistics;

/** A mean, and the half-width of its 95% confidence interval by Student's t. */
record Interval(double mean, double error) {
  /** The values must be independent of each other. */
  static Interval of(Rounds.Series series) {
    ListStatistics statistics = new ListStatistics();
    series.values().forEach(statistics::addValue);
    return new Interval(statistics.getMean(), statistics.getMeanErrorAt(0.95));
  }

  /** Adds it to the table. A target is missed only if it holds at neither end. */
  void addTo(Results results, String what, String against, Target target, String unit) {
    boolean undecided = target.holds().test(mean - error) != target.holds().test(mean + error);
    String text = "%+.1f ± %.1f%s%s".formatted(mean, error, unit, undecided ? " undecided" : "");
    results.add(what, against, target, mean - error, text);
  }
}
