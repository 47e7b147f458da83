package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.Event;
import io.memtrace.analyzer.trace.EventKind;
import io.memtrace.analyzer.trace.Field;
import io.memtrace.analyzer.trace.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * Compares each balance with the replay. Where they differ the balance wins: the live bytes become
 * its own, and what the totals lack is added to the figures.
 */
final class BalanceReconciler {
  /** The first event that is left, and how many came before it. */
  record First(long eventsBefore, long time) {}

  private final ReplayTree tree;
  private final LiveBytesReplay holdings;
  private final FailureLog failures;
  private final LossTracker losses;
  private final InFlight inFlight = new InFlight();

  /** After one complete checkpoint, whatever had no balance is known to have started from zero. */
  private boolean baselineKnown;

  private @Nullable First first;
  private long checkpoint;
  private boolean whole;
  private long balancesDue;

  BalanceReconciler(
      ReplayTree tree, LiveBytesReplay holdings, FailureLog failures, LossTracker losses) {
    this.tree = tree;
    this.holdings = holdings;
    this.failures = failures;
    this.losses = losses;
  }

  /** Numbers are missing before the next event. Returns whether that is a loss. */
  boolean missing(long count, TimeRange when, boolean mayBeInFlight) {
    if (mayBeInFlight && losses.isUnbroken(when)) {
      inFlight.add(count);
      return false;
    }
    losses.missing(count, when);
    return true;
  }

  /** Sees every event, before it is replayed. */
  void watch(Event event) {
    if (first == null) {
      long inRange = event.number() & ((1L << Event.RANGE_BITS) - 1);
      first = new First(Math.max(0, inRange - 1), event.time());
    }
    if (inFlight.any() && inFlight.isRefutedBy(event)) {
      losses.missing(1, new TimeRange(losses.latestCheckpoint(), event.time()));
    }
  }

  /** The latest checkpoint gets no more balances. Those at the very end leave no hole. */
  void endCheckpoint(long time) {
    TimeRange since = new TimeRange(losses.latestCheckpoint(), time);
    if (balancesDue > 0 && losses.isUnbroken(since)) {
      losses.missing(balancesDue, since);
    }
  }

  @Nullable First first() {
    return first;
  }

  boolean baselineKnown() {
    return baselineKnown;
  }

  /** Takes a checkpoint or a balance, and returns whether that completes the checkpoint. */
  boolean take(Event event, Listener listener) {
    switch (event.kind()) {
      case CHECKPOINT -> {
        endCheckpoint(event.time());
        inFlight.checkpointBegan();
        boolean follows = event.get(Field.PREVIOUS) == checkpoint;
        checkpoint = event.number();
        whole = event.is(Field.WHOLE);
        balancesDue = event.get(Field.BALANCES);
        losses.checkpointBegan(event.time(), event.is(Field.FULL), follows);
        losses.countLostReports(event.get(Field.LOST_REPORTS));
      }
      case BALANCE -> compareAccount(event, listener);
      default -> comparePath(event);
    }
    boolean belongs =
        event.kind() == EventKind.CHECKPOINT || event.get(Field.CHECKPOINT) == checkpoint;
    if (!belongs || balancesDue-- > 0) {
      return false;
    }
    baselineKnown |= whole;
    losses.checkpointCompleted(event.time(), whole);
    return true;
  }

  private void compareAccount(Event event, Listener listener) {
    ExpectedBalance account = tree.account(event.path(), event.space());

    PathSpaceCounters cell = account.cell;
    cell.space.complete &= event.get(Field.FAILED_FREES) == 0;
    if (account.balanced || baselineKnown) {
      long allocations = event.get(Field.ALLOCATIONS) - account.allocations;
      long frees = event.get(Field.FREES) - account.frees;
      long failed = event.get(Field.FAILED_ALLOCATIONS) - account.failedAllocations;
      long allocated = event.get(Field.ALLOCATED_BYTES) - account.allocatedBytes;
      long freed = event.get(Field.FREED_BYTES) - account.freedBytes;
      long live = event.get(Field.LIVE_BYTES) - account.liveBytes;
      long count = event.get(Field.LIVE_COUNT) - account.liveCount;
      long failedFrees = event.get(Field.FAILED_FREES) - account.failedFrees;
      if ((allocations | frees | failed | failedFrees | allocated | freed | live | count) != 0) {
        long events =
            Math.abs(allocations) + Math.abs(frees) + Math.abs(failed) + Math.abs(failedFrees);
        if (isInFlight(events)) {
          return;
        }
        cell.allocations += Math.max(0, allocations);
        cell.allocated += Math.max(0, allocated);
        cell.frees += Math.max(0, frees);
        cell.freed += Math.max(0, freed);
        failures.addUnseen(Math.max(0, failed));
        losses.mismatch(events);
      }
    }
    holdings.adoptLive(account, event, listener);
    account.balanced = true;
    account.allocations = event.get(Field.ALLOCATIONS);
    account.allocatedBytes = event.get(Field.ALLOCATED_BYTES);
    account.frees = event.get(Field.FREES);
    account.freedBytes = event.get(Field.FREED_BYTES);
    account.failedAllocations = event.get(Field.FAILED_ALLOCATIONS);
    account.failedFrees = event.get(Field.FAILED_FREES);
  }

  private void comparePath(Event event) {
    ScopePath path = tree.path(event.path());
    long calls = event.get(Field.CALLS) - path.expectedCalls;
    Copies lacking = new Copies();
    long events = Math.abs(calls);
    boolean differs = calls != 0;
    for (Direction way : Direction.values()) {
      lacking.add(
          way,
          event.get(way.callsField) - path.expectedCopies.calls(way),
          event.get(way.bytesField) - path.expectedCopies.bytes(way));
      events += Math.abs(lacking.calls(way));
      differs |= (lacking.calls(way) | lacking.bytes(way)) != 0;
    }
    differs &= path.balanced || baselineKnown;
    if (differs && isInFlight(events)) {
      return;
    }
    path.expectedCalls += calls;
    path.expectedCopies.add(lacking);
    path.balanced = true;
    if (differs) {
      path.calls += Math.max(0, calls);
      for (Direction way : Direction.values()) {
        if ((lacking.calls(way) | lacking.bytes(way)) != 0) {
          path.addCopies(way, Math.max(0, lacking.calls(way)), Math.max(0, lacking.bytes(way)));
        }
      }
      losses.mismatch(events);
    }
  }

  private boolean isInFlight(long events) {
    return losses.expectsAgreement() && inFlight.explain(events);
  }
}
