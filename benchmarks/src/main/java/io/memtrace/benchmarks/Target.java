package io.memtrace.benchmarks;

import java.util.function.DoublePredicate;

/** What a measured value should be. */
record Target(String text, DoublePredicate holds) {
  static final Target NONE = new Target("", value -> true);

  static Target atMost(double limit, String unit) {
    return new Target("at most " + Results.number(limit) + unit, value -> value <= limit);
  }

  static Target atLeast(double limit, String unit) {
    return new Target("at least " + Results.number(limit) + unit, value -> value >= limit);
  }

  static Target under(double limit, String unit) {
    return new Target("under " + Results.number(limit) + unit, value -> value < limit);
  }
}
