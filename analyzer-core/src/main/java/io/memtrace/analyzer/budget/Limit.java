package io.memtrace.analyzer.budget;

import io.memtrace.analyzer.UsageException;

/** The most that a measure may be. */
public record Limit(Measure measure, long most) {
  /** Takes both as people type them. */
  public static Limit of(String name, String amount) {
    Measure measure = Measure.named(name);
    long most;
    try {
      most = measure.isSize() ? Amounts.size(amount) : Amounts.count(amount);
    } catch (UsageException e) {
      throw new UsageException("the limit of " + measure.key() + ": " + e.getMessage());
    }
    if (most < 0 && !measure.mayBeNegative()) {
      throw new UsageException(measure.key() + " is never negative, so it cannot be " + amount);
    }
    return new Limit(measure, most);
  }
}
