package io.memtrace.analyzer.exactness;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.exactness.Discrepancy.Cause;
import io.memtrace.analyzer.exactness.Discrepancy.Circumstance;
import io.memtrace.analyzer.exactness.Discrepancy.Symptom;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.Fidelity;
import io.memtrace.analyzer.result.Gap;
import io.memtrace.analyzer.result.Warning;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Collects each {@link Discrepancy} of a replay, and tells which of them bear on the window.
 *
 * <p>A loss is open from its first missing event until it is healed, by a whole checkpoint that has
 * all its balances and no hole among them. It bears on the window if that time overlaps it. Say
 * that a free is dropped at second 10, and the next whole checkpoint is at second 60. The hole
 * opens a loss, and the balance that differs at second 60 is only its echo. A window from second 30
 * is inexact, although it lacks no event, and one from second 61 is exact.
 */
public final class LossTracker {
  /** How long before the end of a chunk, or before a flush, an event may still be on its way. */
  private static final long IN_FLIGHT_NANOS = 1_000_000_000;

  /** {@code healed} is -1 if no checkpoint made the live bytes right again. */
  record Loss(Discrepancy missing, long healed) {}

  private final EventSource source;
  private final TimeRange window;
  private final CheckpointIntervals intervals;
  private final InFlight inFlight = new InFlight();
  private final NavigableMap<Long, TimeRange> unrecordedByEnd = new TreeMap<>();

  /** The open losses, from before the latest checkpoint began and from after. */
  private final Map<Cause, Discrepancy> earlier = new EnumMap<>(Cause.class);

  private final Map<Cause, Discrepancy> recent = new EnumMap<>(Cause.class);
  private final List<Loss> inWindow = new ArrayList<>();

  private long firstNumber = -1;
  private long firstTime;
  private boolean knowsBaseline;

  /** The latest checkpoint of any kind. */
  private long chainEnd;

  /** Whether a checkpoint, or a part of one, was lost since {@link #checkpoint}. */
  private boolean chainBroken;

  /**
   * The latest checkpoint that is not totals-only. It is complete once fewer than no balances are
   * due.
   */
  private long checkpoint;

  private boolean whole;
  private long balancesDue;
  private boolean holeSinceCheckpoint;

  /** By how many events its balances differ so far; -1 if they all agree. */
  private long mismatched = -1;

  public LossTracker(EventSource source, TimeRange window) {
    this.source = source;
    this.window = window;
    this.intervals = new CheckpointIntervals(source.extent().span().from(), window);
    source.extent().unrecorded().forEach(gap -> unrecordedByEnd.put(gap.to(), gap));
  }

  /** Sees every event, before it is replayed. */
  public void watch(Event event) {
    if (firstNumber < 0) {
      firstNumber = event.number();
      firstTime = event.time();
    }
    if (inFlight.any() && inFlight.isRefutedBy(event)) {
      hole(1, new TimeRange(intervals.latest.to(), event.time()), false);
    }
  }

  /** Numbers are missing before the next event. Returns whether that is a loss. */
  public boolean hole(long events, TimeRange when, boolean mayBeInFlight) {
    TimeRange gap = gapIn(new TimeRange(when.from(), when.to() + IN_FLIGHT_NANOS));
    long nearKill = source.extent().lastFlush().orElse(Long.MAX_VALUE) - IN_FLIGHT_NANOS;
    boolean isLoss =
        open(
            Discrepancy.of(
                    Symptom.HOLE,
                    events,
                    gap == null ? when : when.overlaps(gap) ? gap : when.join(gap))
                .with(Circumstance.IN_FLIGHT, mayBeInFlight && isUnbroken(when))
                .with(Circumstance.UNRECORDED, gap != null)
                .with(Circumstance.NEAR_KILL, when.to() >= nearKill));
    holeSinceCheckpoint |= isLoss;
    inFlight.add(isLoss ? 0 : events);
    return isLoss;
  }

  /** {@code afterComplete} says whether the checkpoint before it had all its balances. */
  public void checkpointBegan(Event event, boolean afterComplete) {
    chainBroken |= !afterComplete || event.get(Field.PREVIOUS) != chainEnd;
    chainEnd = event.number();
    if (event.is(Field.TOTALS_ONLY)) {
      intervals.countLosses(event);
      return;
    }
    giveUpOnBalances(event.time());
    inFlight.checkpointBegan();
    intervals.begin(event);
    endInterval(intervals.latestIsLight && !chainBroken);
    chainBroken = false;
    checkpoint = event.number();
    whole = event.is(Field.WHOLE);
    balancesDue = event.get(Field.BALANCES);
    holeSinceCheckpoint = false;
  }

  /** A balance differs by at least this many events. Returns false if those are in flight. */
  public boolean mismatch(long events) {
    if (!intervals.latestIsLight && isUnbroken(intervals.latest) && inFlight.explain(events)) {
      return false;
    }
    mismatched = Math.max(0, mismatched) + events;
    return true;
  }

  /** Takes a checkpoint or a balance that was replayed. Returns whether no more are due. */
  public boolean completesCheckpoint(Event event) {
    long of = event.kind() == EventKind.CHECKPOINT ? event.number() : event.get(Field.CHECKPOINT);
    if (of == 0 || of != checkpoint || balancesDue-- > 0) {
      return false;
    }
    knowsBaseline |= whole;
    if (intervals.latestIsLight) {
      intervals.cover(new TimeRange(intervals.latest.to(), event.time()), true);
    }
    judgeMismatch();
    if (whole && !holeSinceCheckpoint) {
      heal(event.time());
    }
    return true;
  }

  /** After one whole checkpoint, whatever had no balance is known to have started from zero. */
  public boolean knowsBaseline() {
    return knowsBaseline;
  }

  /** Whether the window, as far as it was replayed, has totals only. */
  public boolean isLightSoFar() {
    return intervals.isLightSoFar();
  }

  /** Adds the warnings about what is missing, and returns the times to which they apply. */
  public List<Gap> finish(Fidelity fidelity, int unnamed, WarningMessages warnings) {
    TimeRange rest = new TimeRange(intervals.latest.to(), source.extent().span().to());
    giveUpOnBalances(rest.to());
    judgeMismatch();
    endInterval(intervals.isLightNow());
    if (source.extent().lacksClosing() && intervals.sawAny()) {
      open(
          Discrepancy.of(Symptom.NO_CLOSING, 0, rest)
              .with(Circumstance.EARLIER_LOSS, hasOpenLoss()));
    }
    heal(-1);
    intervals.cover(rest, intervals.isLightNow());

    warnings.addInput(source);
    if (!fidelity.knowsInitial()) {
      warnings.addNoOpening(source.extent(), firstNumber, firstTime);
    }
    warnings.addLostReports(intervals.lostByWindowEnd);
    List<Gap> gaps = new ArrayList<>();
    lossesByCause()
        .forEach(
            (cause, loss) -> {
              warnings.addLoss(cause, loss, intervals.lostByWindowEnd > 0);
              long from = Math.max(window.from(), loss.missing.when().from());
              long to = loss.healed < 0 ? window.to() : Math.min(window.to(), loss.healed);
              gaps.add(new Gap(Warning.Code.EVENTS_MISSING, new TimeRange(from, to)));
            });
    warnings.addUnnamed(unnamed);
    if (fidelity.light()) {
      warnings.addLight(null);
    } else if (intervals.light != null) {
      warnings.addLight(intervals.light);
      gaps.add(new Gap(Warning.Code.TOTALS_ONLY, intervals.light));
    }
    return List.copyOf(gaps);
  }

  /** Damage and lost reports may come to light after the loss, so they are asked for last. */
  private Map<Cause, Loss> lossesByCause() {
    Map<Cause, Loss> losses = new EnumMap<>(Cause.class);
    for (Loss loss : inWindow) {
      Cause cause =
          loss.missing
              .with(Circumstance.BAD_FILE, source.isDamagedDuring(loss.missing.when()))
              .with(Circumstance.REPORTS_LOST, intervals.lostReportsDuring(loss.missing.when()))
              .cause()
              .orElseThrow();
      losses.merge(
          cause, loss, (one, later) -> new Loss(one.missing.and(later.missing), later.healed));
    }
    return losses;
  }

  /** The latest checkpoint gets no more balances. Those at the very end leave no hole. */
  private void giveUpOnBalances(long time) {
    TimeRange since = new TimeRange(intervals.latest.to(), time);
    if (balancesDue > 0 && isUnbroken(since)) {
      hole(balancesDue, since, false);
    }
  }

  /** Only now is it known whether the time since the latest checkpoint was light. */
  private void endInterval(boolean light) {
    recent.forEach(
        (cause, loss) -> {
          boolean excusable = light && balancesDue < 0 && loss.symptom() == Symptom.HOLE;
          if (loss.with(Circumstance.LIGHT, excusable).cause().isPresent()) {
            earlier.merge(cause, loss, Discrepancy::and);
          }
        });
    recent.clear();
  }

  private void judgeMismatch() {
    if (mismatched < 0) {
      return;
    }
    TimeRange gap = gapIn(intervals.latest);
    long events = Math.max(1, mismatched);
    // Calls made while nothing was recording took no numbers, so the holes undercount them.
    long counted = unrecordedIn(earlier) + unrecordedIn(recent);
    Symptom symptom = mismatched == 0 ? Symptom.WRONG_SIZE : Symptom.WRONG_COUNT;
    open(
        (gap == null
                ? Discrepancy.of(symptom, events, intervals.latest)
                : Discrepancy.of(symptom, Math.max(0, events - counted), gap))
            .with(Circumstance.UNRECORDED, gap != null)
            .with(Circumstance.LIGHT, intervals.latestIsLight)
            .with(Circumstance.EARLIER_LOSS, hasOpenLoss()));
    mismatched = -1;
  }

  private static long unrecordedIn(Map<Cause, Discrepancy> losses) {
    Discrepancy loss = losses.get(Cause.NO_CHUNK);
    return loss == null ? 0 : loss.events();
  }

  /** Returns whether it is a loss. */
  private boolean open(Discrepancy found) {
    Optional<Cause> cause = found.cause();
    cause.ifPresent(key -> recent.merge(key, found, Discrepancy::and));
    return cause.isPresent();
  }

  private void heal(long time) {
    endInterval(false);
    for (Discrepancy loss : earlier.values()) {
      if (new TimeRange(loss.when().from(), time < 0 ? Long.MAX_VALUE : time).overlaps(window)) {
        inWindow.add(new Loss(loss, time));
      }
    }
    earlier.clear();
  }

  private boolean hasOpenLoss() {
    return !earlier.isEmpty() || !recent.isEmpty();
  }

  private boolean isUnbroken(TimeRange when) {
    return !hasOpenLoss() && gapIn(when) == null;
  }

  private @Nullable TimeRange gapIn(TimeRange when) {
    Map.Entry<Long, TimeRange> next = unrecordedByEnd.ceilingEntry(when.from());
    return next != null && next.getValue().overlaps(when) ? next.getValue() : null;
  }
}
