package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.Stretch;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps track of which times in the window have all their events, which have none, and why. */
final class Coverage {
  /** Why events are missing. */
  enum Cause {
    /** No chunk covers the time. */
    NO_CHUNK,
    /** They took numbers, but are not in their chunk. */
    DROPPED,
    /** They took no numbers, since they were turned off between two checkpoints. */
    TURNED_OFF
  }

  /**
   * Missing events of one cause.
   *
   * @param when from the first of them to the last
   * @param healed when a checkpoint made the live bytes right again; -1 if none did
   */
  record Loss(Cause cause, long events, Stretch when, long healed) {
    Loss and(Loss later) {
      return new Loss(
          cause, events + later.events, new Stretch(when.from(), later.when.to()), later.healed);
    }
  }

  private final Stretch window;
  private final List<Stretch> unrecorded;
  private final Map<Cause, Loss> unhealed = new EnumMap<>(Cause.class);
  private final Map<Cause, Loss> losses = new EnumMap<>(Cause.class);
  private @Nullable Stretch light;
  private boolean anyFull;

  /** The time from the previous checkpoint to the latest one. */
  private Stretch interval;

  private boolean intervalIsLight;
  private @Nullable Boolean latestIsFull;
  private boolean holeSinceCheckpoint;
  private boolean mismatched;
  private long mismatchedEvents;

  Coverage(long start, Stretch window, List<Stretch> unrecorded) {
    this.window = window;
    this.unrecorded = unrecorded;
    this.interval = new Stretch(start, start);
  }

  void missing(long events, Stretch when) {
    add(events, when, Cause.DROPPED);
    holeSinceCheckpoint = true;
  }

  void checkpointBegan(long time, boolean full) {
    interval = new Stretch(interval.to(), time);
    intervalIsLight = !full || Boolean.FALSE.equals(latestIsFull);
    if (latestIsFull != null) {
      cover(interval, intervalIsLight);
    }
    latestIsFull = full;
    holeSinceCheckpoint = false;
  }

  /** A balance differs from the replay, by at least this many events. */
  void mismatch(long events) {
    mismatched = true;
    mismatchedEvents += events;
  }

  void checkpointCompleted(long time, boolean whole) {
    explainMismatch();
    if (whole && !holeSinceCheckpoint) {
      heal(time);
    }
  }

  void finish(long end) {
    explainMismatch();
    heal(-1);
    cover(new Stretch(interval.to(), end), Boolean.FALSE.equals(latestIsFull));
  }

  Collection<Loss> losses() {
    return losses.values();
  }

  /** From the first to the last time in the window that has totals only; null if none has. */
  @Nullable Stretch light() {
    return light;
  }

  /** Whether the window, as far as it was replayed, has totals only. */
  boolean isLightSoFar() {
    return !anyFull && Boolean.FALSE.equals(latestIsFull);
  }

  /** Holes explain a mismatch, and so does a light recording, unless there was none at all. */
  private void explainMismatch() {
    if (mismatched && unhealed.isEmpty() && (!intervalIsLight || gapIn(interval) != null)) {
      add(Math.max(1, mismatchedEvents), interval, Cause.TURNED_OFF);
    } else if (mismatched) {
      // Calls made while nothing was recording took no numbers, so the holes undercount them.
      unhealed.computeIfPresent(
          Cause.NO_CHUNK,
          (cause, loss) -> new Loss(cause, Math.max(loss.events, mismatchedEvents), loss.when, -1));
    }
    mismatched = false;
    mismatchedEvents = 0;
  }

  private void add(long events, Stretch when, Cause otherwise) {
    Stretch gap = gapIn(when);
    Cause cause = gap != null ? Cause.NO_CHUNK : otherwise;
    unhealed.merge(cause, new Loss(cause, events, gap != null ? gap : when, -1), Loss::and);
  }

  private @Nullable Stretch gapIn(Stretch when) {
    return unrecorded.stream().filter(when::overlaps).findFirst().orElse(null);
  }

  /** A loss matters to the window from its first event until it is healed. */
  private void heal(long time) {
    for (Loss loss : unhealed.values()) {
      if (new Stretch(loss.when.from(), time < 0 ? Long.MAX_VALUE : time).overlaps(window)) {
        losses.merge(loss.cause, new Loss(loss.cause, loss.events, loss.when, time), Loss::and);
      }
    }
    unhealed.clear();
  }

  private void cover(Stretch stretch, boolean isLight) {
    if (!stretch.overlaps(window)) {
      return;
    }
    if (isLight) {
      long from = light == null ? Math.max(stretch.from(), window.from()) : light.from();
      light = new Stretch(from, Math.min(stretch.to(), window.to()));
    } else {
      anyFull = true;
    }
  }
}
