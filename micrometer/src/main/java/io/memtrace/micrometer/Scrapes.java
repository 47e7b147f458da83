package io.memtrace.micrometer;

import io.micrometer.core.instrument.Clock;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Answers all meters of a scrape from one snapshot. Micrometer does not say when a scrape begins,
 * but a meter that is read again, or much later, belongs to the next.
 */
final class Scrapes {
  private static final long LONGEST_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Supplier<Map<Series, Long>> snapshots;
  private final Clock clock;
  private final Set<Series> read = new HashSet<>();
  private Map<Series, Long> values = Map.of();
  private long lastRead;

  Scrapes(Supplier<Map<Series, Long>> snapshots, Clock clock) {
    this.snapshots = snapshots;
    this.clock = clock;
  }

  /** It is not a number for a holder that is no longer among the largest, and is about to go. */
  synchronized double valueOf(Series series) {
    if (read.isEmpty()
        || read.contains(series)
        || clock.monotonicTime() - lastRead > LONGEST_NANOS) {
      values = snapshots.get();
      read.clear();
    }
    read.add(series);
    lastRead = clock.monotonicTime();
    Long value = values.get(series);
    return value == null ? Double.NaN : value.doubleValue();
  }
}
