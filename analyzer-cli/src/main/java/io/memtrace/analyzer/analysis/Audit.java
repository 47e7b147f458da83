package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.Balance;
import io.memtrace.analyzer.trace.Event;
import io.memtrace.analyzer.trace.Stretch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Compares each balance with the replay. Where they differ the balance wins: the live bytes become
 * its own, and what the totals lack is added to the figures.
 */
final class Audit {
  /** The first event that is left, and how many came before it. */
  record First(long eventsBefore, long time) {}

  private final Tree tree;
  private final Holdings holdings;
  private final Failures failures;
  private final Coverage coverage;
  private final InFlight inFlight = new InFlight();

  /** After one complete checkpoint, whatever had no balance is known to have started from zero. */
  private boolean baselineKnown;

  private @Nullable First first;
  private long checkpoint;
  private boolean whole;
  private long balancesDue;

  Audit(Tree tree, Holdings holdings, Failures failures, Coverage coverage) {
    this.tree = tree;
    this.holdings = holdings;
    this.failures = failures;
    this.coverage = coverage;
  }

  /** Numbers are missing before the next event. Returns whether that is a loss. */
  boolean missing(long count, Stretch when, boolean mayBeInFlight) {
    if (mayBeInFlight && coverage.isUnbroken(when)) {
      inFlight.add(count);
      return false;
    }
    coverage.missing(count, when);
    return true;
  }

  /** Sees every event, before it is replayed. */
  void watch(Event event) {
    if (first == null) {
      first = new First(event.eventsBefore(), event.time());
    }
    if (inFlight.any() && inFlight.isRefutedBy(event)) {
      coverage.missing(1, new Stretch(coverage.latestCheckpoint(), event.time()));
    }
  }

  /** The latest checkpoint gets no more balances. Those at the very end leave no hole. */
  void endCheckpoint(long time) {
    Stretch since = new Stretch(coverage.latestCheckpoint(), time);
    if (balancesDue > 0 && coverage.isUnbroken(since)) {
      coverage.missing(balancesDue, since);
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
        boolean follows = event.previousCheckpoint() == checkpoint;
        checkpoint = event.number();
        whole = event.whole();
        balancesDue = event.balances();
        coverage.checkpointBegan(event.time(), event.full(), follows);
        coverage.countLostReports(event.lostReports());
      }
      case BALANCE -> compareAccount(event, listener);
      default -> comparePath(event);
    }
    boolean belongs = event.number() == checkpoint || event.checkpoint() == checkpoint;
    if (!belongs || balancesDue-- > 0) {
      return false;
    }
    baselineKnown |= whole;
    coverage.checkpointCompleted(event.time(), whole);
    return true;
  }

  private void compareAccount(Event event, Listener listener) {
    Account account = tree.account(event.path(), event.space());
    Balance balance = event.balance();
    Cell cell = account.cell;
    cell.space.complete &= balance.failedFrees() == 0;
    if (account.balanced || baselineKnown) {
      long allocations = balance.allocations() - account.allocations;
      long frees = balance.frees() - account.frees;
      long failed = balance.failedAllocations() - account.failedAllocations;
      long allocated = balance.allocatedBytes() - account.allocatedBytes;
      long freed = balance.freedBytes() - account.freedBytes;
      long live = balance.liveBytes() - account.liveBytes;
      if ((allocations | frees | failed | allocated | freed | live) != 0) {
        long events = Math.abs(allocations) + Math.abs(frees) + Math.abs(failed);
        if (isInFlight(events)) {
          return;
        }
        cell.allocations += Math.max(0, allocations);
        cell.allocated += Math.max(0, allocated);
        cell.frees += Math.max(0, frees);
        cell.freed += Math.max(0, freed);
        failures.addUnseen(Math.max(0, failed));
        coverage.mismatch(events);
      }
    }
    account.balanced = true;
    account.allocations = balance.allocations();
    account.allocatedBytes = balance.allocatedBytes();
    account.frees = balance.frees();
    account.freedBytes = balance.freedBytes();
    account.failedAllocations = balance.failedAllocations();
    holdings.adoptLive(account, balance, event.time(), listener);
  }

  private void comparePath(Event event) {
    PathNode path = tree.path(event.path());
    long[] lacking = new long[path.ledger.length];
    boolean differs = false;
    for (int i = 0; i < lacking.length; i++) {
      lacking[i] = path.balanced || baselineKnown ? event.pathTotal(i) - path.ledger[i] : 0;
      differs |= lacking[i] != 0;
    }
    long events = Math.abs(lacking[0]);
    for (Direction direction : Direction.values()) {
      events += Math.abs(lacking[1 + 2 * direction.ordinal()]);
    }
    if (differs && isInFlight(events)) {
      return;
    }
    Arrays.setAll(path.ledger, event::pathTotal);
    path.balanced = true;
    if (differs) {
      path.calls += Math.max(0, lacking[0]);
      for (Direction direction : Direction.values()) {
        long calls = lacking[1 + 2 * direction.ordinal()];
        long bytes = lacking[2 + 2 * direction.ordinal()];
        if ((calls | bytes) != 0) {
          path.addCopies(direction, Math.max(0, calls), Math.max(0, bytes));
        }
      }
      coverage.mismatch(events);
    }
  }

  private boolean isInFlight(long events) {
    return coverage.expectsAgreement() && inFlight.explain(events);
  }
}
