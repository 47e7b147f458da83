package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.model.TimeRange;
import java.util.OptionalDouble;

/** What the growth rule says of a history. */
public record Movement(Trend trend, OptionalDouble bytesPerSecond) {
  public static final Movement UNDECIDED = new Movement(Trend.UNDECIDED, OptionalDouble.empty());
  static final Movement BOUNDED = new Movement(Trend.BOUNDED, OptionalDouble.empty());

  /** For a level that was read now and then, such as the resident size. The times are in order. */
  public static Movement of(long[] times, long[] levels) {
    if (times.length < 2) {
      return UNDECIDED;
    }
    BusyClock clock = new BusyClock(new TimeRange(times[0], times[times.length - 1]));
    HeldSeries series = new HeldSeries(levels[0], 0);
    for (int i = 1; i < times.length; i++) {
      clock.checkpoint(times[i]);
      series.change(levels[i] - levels[i - 1], 0, clock);
    }
    Trend trend = series.trend(clock);
    return new Movement(
        trend, trend.rises() ? series.bytesPerSecond(trend, clock) : OptionalDouble.empty());
  }
}
