package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.model.TimeRange;
import java.util.OptionalDouble;

/** What the growth rule says of a level that was read now and then, such as the resident size. */
public record Movement(Trend trend, OptionalDouble bytesPerSecond) {
  /** The times are in order, and each has a level. */
  public static Movement of(long[] times, long[] levels) {
    if (times.length < 2) {
      return new Movement(Trend.UNDECIDED, OptionalDouble.empty());
    }
    TimeRange window = new TimeRange(times[0], times[times.length - 1]);
    BusyClock clock = new BusyClock(window);
    HeldSeries series = new HeldSeries(levels[0], 0);
    for (int i = 1; i < times.length; i++) {
      clock.checkpoint(times[i]);
      series.change(levels[i] - levels[i - 1], 0, clock);
    }
    Trend trend = series.trend(clock, window);
    return new Movement(
        trend,
        trend.rises() ? series.bytesPerSecond(trend, clock, window) : OptionalDouble.empty());
  }
}
