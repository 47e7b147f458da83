package io.memtrace.analyzer.leaks;

import java.util.List;
import java.util.OptionalDouble;

/** How the bytes and the allocations that one holder has in one space have moved. */
final class HeldSeries {
  /** Stopping a recording takes a moment, in which the program may already have finished. */
  private static final long TIME_TO_STOP = 250_000_000;

  /** A window below this has too few checkpoints of a totals-only space to show steady growth. */
  private static final long TOO_SHORT_FOR_TOTALS = 4_000_000_000L;

  private final long initialBytes;
  private final long initialCount;
  private final Floor byteFloor;
  private final Floor countFloor;
  private long bytes;
  private long count;
  private boolean gaveBack;
  private long lastRise;

  HeldSeries(long bytes, long count) {
    this.initialBytes = bytes;
    this.initialCount = count;
    this.bytes = bytes;
    this.count = count;
    this.byteFloor = new Floor(bytes);
    this.countFloor = new Floor(count);
  }

  void change(long moreBytes, long moreAllocations, BusyClock clock) {
    gaveBack |= moreBytes < 0 || moreAllocations < 0;
    lastRise = moreBytes > 0 ? clock.busy() : lastRise;
    bytes = Math.max(0, bytes + moreBytes);
    count = Math.max(0, count + moreAllocations);
    byteFloor.move(bytes, clock);
    countFloor.move(count, clock);
  }

  long bytes() {
    return bytes;
  }

  long count() {
    return count;
  }

  long addedBytes() {
    return bytes - initialBytes;
  }

  long addedCount() {
    return count - initialCount;
  }

  /** Whether it holds more than at the start, and took some of that in the last third. */
  boolean roseLately(BusyClock clock) {
    return addedBytes() > 0 && lastRise > clock.busy() / 3 * 2;
  }

  /** The count shows small leaks beside large buffers, and the bytes one buffer that swells. */
  Trend trend(BusyClock clock) {
    for (Floor floor : List.of(byteFloor, countFloor)) {
      GrowthRule rise = new GrowthRule(floor, clock);
      if (rise.isSteady()) {
        long quiet = clock.window.to() - rise.lastTime() - TIME_TO_STOP;
        return quiet > clock.window.nanos() / 3 ? Trend.PAUSED : Trend.GROWING;
      }
    }
    boolean rose = addedBytes() > 0 || addedCount() > 0;
    if (rose && clock.stretches() < 2) {
      return Trend.UNDECIDED;
    }
    if (byteFloor.levelAt(clock.busy() - clock.busy() / GrowthRule.PARTS) < bytes - bytes / 2) {
      return Trend.RECENT;
    }
    return gaveBack ? Trend.BOUNDED : Trend.FILLED;
  }

  /** For a totals-only space. */
  Trend trendOfTotals(BusyClock clock) {
    Trend trend = trend(clock);
    boolean tooShort = clock.window.nanos() < TOO_SHORT_FOR_TOTALS;
    return tooShort && addedBytes() > 0 && !trend.rises() ? Trend.UNDECIDED : trend;
  }

  OptionalDouble bytesPerSecond(Trend trend, BusyClock clock) {
    return switch (trend) {
      case GROWING, PAUSED -> OptionalDouble.of(new GrowthRule(byteFloor, clock).perSecond());
      case UNDECIDED -> OptionalDouble.of(1e9 * addedBytes() / Math.max(1, clock.window.nanos()));
      default -> OptionalDouble.empty();
    };
  }
}
