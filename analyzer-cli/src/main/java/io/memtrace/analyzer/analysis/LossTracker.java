package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.EventSource;
import io.memtrace.analyzer.trace.TimeRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps track of which times in the window have all their events, which have none, and why. */
final class LossTracker {
  /** How long before the end of a chunk, or before a flush, an event may still be on its way. */
  private static final long IN_FLIGHT_NANOS = 1_000_000_000;

  /** Why events are missing. */
  enum Cause {
    /** No chunk covers the time. */
    NO_CHUNK,
    /** They took numbers, but are not in their chunk. */
    DROPPED,
    /** The library could not write them, and counted that. */
    UNWRITTEN,
    /** They were turned off between two checkpoints. */
    TURNED_OFF,
    /** They were still in the memory of a JVM that was killed. */
    UNFLUSHED,
    /** They lay in a part of the file that is cut off or corrupt. */
    DAMAGED,
    /** Nothing says what followed the last event. Their number is not known. */
    UNCLOSED
  }

  /**
   * Missing events of one cause.
   *
   * @param when from the first of them to the last
   * @param healed when a checkpoint made the live bytes right again; -1 if none did
   */
  record Loss(Cause cause, long events, TimeRange when, long healed) {
    Loss and(Loss later) {
      return new Loss(cause, events + later.events, when.join(later.when), later.healed);
    }
  }

  private final EventSource source;
  private final TimeRange window;
  private final NavigableMap<Long, TimeRange> unrecordedByEnd = new TreeMap<>();
  private final long unflushedFrom;
  private final Map<Cause, Loss> unhealed = new EnumMap<>(Cause.class);
  private final List<Loss> inWindow = new ArrayList<>();

  /** The intervals between two checkpoints over which the count of lost reports rose. */
  private final NavigableMap<Long, TimeRange> losingByEnd = new TreeMap<>();

  private long lostReports;
  private long lostReportsByWindowEnd;

  private @Nullable TimeRange light;
  private boolean anyFull;

  /** The time from the previous checkpoint to the latest one. */
  private TimeRange interval;

  private boolean intervalIsLight;
  private @Nullable Boolean latestIsFull;
  private boolean holeSinceCheckpoint;
  private boolean completed;

  /** What had been dropped, and not healed, when the latest checkpoint began. */
  private @Nullable Loss droppedEarlier;

  private boolean mismatched;
  private long mismatchedEvents;

  LossTracker(EventSource source, TimeRange window) {
    this.source = source;
    this.window = window;
    this.interval = new TimeRange(source.extent().span().from(), source.extent().span().from());
    this.unflushedFrom = source.extent().lastFlush().orElse(Long.MAX_VALUE) - IN_FLIGHT_NANOS;
    source.extent().unrecorded().forEach(gap -> unrecordedByEnd.put(gap.to(), gap));
  }

  void missing(long events, TimeRange when) {
    TimeRange gap = gapIn(new TimeRange(when.from(), when.to() + IN_FLIGHT_NANOS));
    if (gap != null) {
      add(Cause.NO_CHUNK, events, when.overlaps(gap) ? gap : when.join(gap));
    } else {
      add(when.to() >= unflushedFrom ? Cause.UNFLUSHED : Cause.DROPPED, events, when);
    }
    holeSinceCheckpoint = true;
  }

  /** Whether no loss waits for a checkpoint, and chunks cover all this time. */
  boolean isUnbroken(TimeRange when) {
    return unhealed.isEmpty() && gapIn(when) == null;
  }

  /** Whether every change before the latest checkpoint should have had its event. */
  boolean expectsAgreement() {
    return !intervalIsLight && isUnbroken(interval);
  }

  long latestCheckpoint() {
    return interval.to();
  }

  /** {@code follows} says that no checkpoint was lost since the latest one. */
  void checkpointBegan(long time, boolean full, boolean follows) {
    interval = new TimeRange(interval.to(), time);
    intervalIsLight = !full || Boolean.FALSE.equals(latestIsFull);
    if (latestIsFull != null) {
      cover(interval, intervalIsLight);
    }
    if (intervalIsLight && follows) {
      forgiveHoles();
    }
    droppedEarlier = unhealed.get(Cause.DROPPED);
    completed = false;
    latestIsFull = full;
    holeSinceCheckpoint = false;
  }

  /** Takes the latest checkpoint's count, which never falls. */
  void countLostReports(long count) {
    if (count > lostReports) {
      lostReports = count;
      losingByEnd.merge(interval.to(), interval, TimeRange::join);
    }
    if (interval.from() <= window.to()) {
      lostReportsByWindowEnd = lostReports;
    }
  }

  /** As of the first checkpoint after the window, or the last one. */
  long lostReports() {
    return lostReportsByWindowEnd;
  }

  /** A balance differs from the replay, by at least this many events. */
  void mismatch(long events) {
    mismatched = true;
    mismatchedEvents += events;
  }

  void checkpointCompleted(long time, boolean whole) {
    completed = true;
    if (intervalIsLight) {
      cover(new TimeRange(interval.to(), time), true);
    }
    explainMismatch();
    if (whole && !holeSinceCheckpoint) {
      heal(time);
    }
  }

  void finish() {
    explainMismatch();
    if (Boolean.FALSE.equals(latestIsFull)) {
      forgiveHoles();
    }
    TimeRange rest = new TimeRange(interval.to(), source.extent().span().to());
    if (source.extent().lacksClosing() && unhealed.isEmpty() && latestIsFull != null) {
      add(Cause.UNCLOSED, 0, rest);
    }
    heal(-1);
    cover(rest, Boolean.FALSE.equals(latestIsFull));
  }

  /** One for each cause. */
  Collection<Loss> losses() {
    Map<Cause, Loss> losses = new EnumMap<>(Cause.class);
    for (Loss loss : inWindow) {
      Cause cause = finalCause(loss);
      losses.merge(cause, new Loss(cause, loss.events, loss.when, loss.healed), Loss::and);
    }
    return losses.values();
  }

  /**
   * A checkpoint is written before its balances, so a report that is lost between them shows as a
   * mismatch at once, and in the count only at the next checkpoint.
   */
  private Cause finalCause(Loss loss) {
    if (loss.cause == Cause.NO_CHUNK) {
      return loss.cause;
    }
    if (source.isDamagedDuring(loss.when)) {
      return Cause.DAMAGED;
    }
    Map.Entry<Long, TimeRange> losing = losingByEnd.higherEntry(loss.when.from());
    boolean counted = losing != null && losing.getValue().from() <= loss.when.to();
    return counted && loss.cause != Cause.UNCLOSED ? Cause.UNWRITTEN : loss.cause;
  }

  /** From the first to the last time in the window that has totals only; null if none has. */
  @Nullable TimeRange light() {
    return light;
  }

  /** Whether the window, as far as it was replayed, has totals only. */
  boolean isLightSoFar() {
    return !anyFull && Boolean.FALSE.equals(latestIsFull);
  }

  /** Holes explain a mismatch, and so does a light recording, unless there was none at all. */
  private void explainMismatch() {
    TimeRange gap = gapIn(interval);
    if (mismatched && gap != null) {
      // Calls made while nothing was recording took no numbers, so the holes undercount them.
      Loss counted = unhealed.get(Cause.NO_CHUNK);
      long uncounted = Math.max(1, mismatchedEvents) - (counted == null ? 0 : counted.events);
      add(Cause.NO_CHUNK, Math.max(0, uncounted), gap);
    } else if (mismatched && unhealed.isEmpty() && !intervalIsLight) {
      // If all the counts agree, no event is absent, but one has a wrong size.
      Cause cause = mismatchedEvents == 0 ? Cause.DAMAGED : Cause.TURNED_OFF;
      add(cause, Math.max(1, mismatchedEvents), interval);
    }
    mismatched = false;
    mismatchedEvents = 0;
  }

  private void add(Cause cause, long events, TimeRange when) {
    unhealed.merge(cause, new Loss(cause, events, when, -1), Loss::and);
  }

  private @Nullable TimeRange gapIn(TimeRange when) {
    Map.Entry<Long, TimeRange> next = unrecordedByEnd.ceilingEntry(when.from());
    return next != null && next.getValue().overlaps(when) ? next.getValue() : null;
  }

  /** A loss matters to the window from its first event until it is healed. */
  private void heal(long time) {
    for (Loss loss : unhealed.values()) {
      if (new TimeRange(loss.when.from(), time < 0 ? Long.MAX_VALUE : time).overlaps(window)) {
        inWindow.add(new Loss(loss.cause, loss.events, loss.when, time));
      }
    }
    unhealed.clear();
    droppedEarlier = null;
  }

  /**
   * A light time needs only its checkpoints, and other holes in it are normal: the end of a block
   * that outlived the per-call events, or an event that JFR had enabled but could not write yet.
   */
  private void forgiveHoles() {
    if (completed) {
      unhealed.compute(Cause.DROPPED, (cause, loss) -> droppedEarlier);
    }
  }

  private void cover(TimeRange stretch, boolean isLight) {
    if (!stretch.overlaps(window)) {
      return;
    }
    if (isLight) {
      long from = light == null ? Math.max(stretch.from(), window.from()) : light.from();
      light = new TimeRange(from, Math.min(stretch.to(), window.to()));
    } else {
      anyFull = true;
    }
  }
}
