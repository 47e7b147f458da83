package io.memtrace.analyzer.exactness;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.model.TimeRange;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows the checkpoints: which times were light, and in which the library lost reports. */
final class CheckpointIntervals {
  private enum Mode {
    UNKNOWN,
    FULL,
    LIGHT
  }

  private final TimeRange window;
  private final NavigableMap<Long, TimeRange> losingByEnd = new TreeMap<>();
  private Mode mode = Mode.UNKNOWN;
  private boolean anyFull;
  private long lostReports;
  private long lossesCounted;

  /** The time from the previous checkpoint to the latest one. */
  TimeRange latest;

  /** Whether per-call events were off at either end of it. */
  boolean latestIsLight;

  /** From the first to the last time in the window that has totals only; null if none has. */
  @Nullable TimeRange light;

  /** As of the first checkpoint after the window, or the last one. */
  long lostByWindowEnd;

  CheckpointIntervals(long start, TimeRange window) {
    this.window = window;
    this.latest = new TimeRange(start, start);
    this.lossesCounted = start;
  }

  void begin(Event checkpoint) {
    latest = new TimeRange(latest.to(), checkpoint.time());
    latestIsLight = !checkpoint.is(Field.FULL) || mode == Mode.LIGHT;
    if (mode != Mode.UNKNOWN) {
      cover(latest, latestIsLight);
    }
    mode = checkpoint.is(Field.FULL) ? Mode.FULL : Mode.LIGHT;
    countLosses(checkpoint);
  }

  /** It is all that a totals-only checkpoint tells of the rest of the ledger. */
  void countLosses(Event checkpoint) {
    TimeRange since = new TimeRange(lossesCounted, checkpoint.time());
    lossesCounted = since.to();
    if (checkpoint.get(Field.LOST_REPORTS) > lostReports) {
      lostReports = checkpoint.get(Field.LOST_REPORTS);
      losingByEnd.merge(since.to(), since, TimeRange::join);
    }
    if (since.from() <= window.to()) {
      lostByWindowEnd = lostReports;
    }
  }

  boolean sawAny() {
    return mode != Mode.UNKNOWN;
  }

  /** Whether the latest checkpoint said that per-call events are off. */
  boolean isLightNow() {
    return mode == Mode.LIGHT;
  }

  /** Whether the window, as far as it was replayed, has totals only. */
  boolean isLightSoFar() {
    return !anyFull && isLightNow();
  }

  /**
   * A checkpoint is written before its balances, so a report that is lost between them shows as a
   * mismatch at once, and in the count only at the next checkpoint. Touching is therefore enough.
   */
  boolean lostReportsDuring(TimeRange when) {
    Map.Entry<Long, TimeRange> losing = losingByEnd.higherEntry(when.from());
    return losing != null && losing.getValue().from() <= when.to();
  }

  /** Notes whether a time had its per-call events. */
  void cover(TimeRange time, boolean isLight) {
    if (time.overlaps(window) && isLight) {
      long from = light == null ? Math.max(time.from(), window.from()) : light.from();
      light = new TimeRange(from, Math.min(time.to(), window.to()));
    }
    anyFull |= time.overlaps(window) && !isLight;
  }
}
