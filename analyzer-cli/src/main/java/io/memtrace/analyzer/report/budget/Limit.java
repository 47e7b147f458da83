package io.memtrace.analyzer.report.budget;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.report.Units;

/** The most that a measure may be. */
public final class Limit {
  final Measure measure;
  final long most;

  Limit(String name, String amount) {
    measure = Measure.named(name);
    try {
      most = measure.isSize() ? Amounts.size(amount) : Amounts.count(amount);
    } catch (UsageException e) {
      throw new UsageException("the limit of " + measure.key() + ": " + e.getMessage());
    }
    if (most < 0 && !measure.mayBeNegative()) {
      throw new UsageException(measure.key() + " is never negative, so it cannot be " + amount);
    }
  }

  /** Reads {@code FIGURE=LIMIT}. */
  public static Limit parse(String text) {
    int equals = text.indexOf('=');
    if (equals < 0) {
      throw new UsageException("'" + text + "' is not FIGURE=LIMIT, as in --max peak=2GiB");
    }
    return new Limit(text.substring(0, equals), text.substring(equals + 1));
  }

  /** A rounded size may look equal to its limit, so the exact one stands beside it. */
  String show(long value) {
    if (!measure.isSize()) {
      return Long.toString(value);
    }
    return Units.size(value) + (Math.abs(value) < 1024 ? "" : " (" + value + " B)");
  }
}
