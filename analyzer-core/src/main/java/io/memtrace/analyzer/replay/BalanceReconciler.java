package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.exactness.LossTracker;
import io.memtrace.analyzer.model.Direction;
import java.util.List;

/**
 * Compares each balance with the replay. Where they differ the balance wins: the live bytes become
 * its own, and what the totals lack is added to the figures.
 *
 * <p>Say that the replay has seen 2 allocations of a path and its balance has 3. The path gets one
 * more allocation and the balance's live bytes, and the {@link LossTracker} hears of one event. The
 * first balance of a late recording differs from nothing: it is only where the totals start from.
 */
record BalanceReconciler(
    ReplayTree tree, LiveBytesReplay liveBytes, FailureLog failures, LossTracker losses) {
  private static final List<Field> COPY_CALLS = copyFields("_CALLS");
  private static final List<Field> COPY_BYTES = copyFields("_BYTES");

  /** A totals-only space has no events to compare with, and is left to {@link TotalsReplay}. */
  void compareSpace(Event balance) {
    if (tree.space(balance.space()).info.totalsOnly()) {
      return;
    }
    ExpectedBalance expected = tree.expected(balance.path(), balance.space());
    PathSpaceCounters counters = expected.counters;
    counters.space.complete &= !balance.is(Field.FAILED_FREES);
    long allocations = balance.get(Field.ALLOCATIONS) - expected.allocations;
    long allocated = balance.get(Field.ALLOCATED_BYTES) - expected.allocatedBytes;
    long frees = balance.get(Field.FREES) - expected.frees;
    long freed = balance.get(Field.FREED_BYTES) - expected.freedBytes;
    long failed = balance.get(Field.FAILED_ALLOCATIONS) - expected.failedAllocations;
    long failedFrees = balance.get(Field.FAILED_FREES) - expected.failedFrees;
    long live = balance.get(Field.LIVE_BYTES) - expected.liveBytes;
    long count = balance.get(Field.LIVE_COUNT) - expected.liveCount;
    long events =
        Math.abs(allocations) + Math.abs(frees) + Math.abs(failed) + Math.abs(failedFrees);
    if ((events | allocated | freed | live | count) != 0
        && (expected.balanced || losses.knowsBaseline())) {
      if (!losses.mismatch(events)) {
        return;
      }
      counters.allocations += Math.max(0, allocations);
      counters.allocated += Math.max(0, allocated);
      counters.frees += Math.max(0, frees);
      counters.freed += Math.max(0, freed);
      failures.addUnseen(Math.max(0, failed));
    }
    liveBytes.adoptLive(expected, balance);
    expected.balanced = true;
    expected.allocations += allocations;
    expected.allocatedBytes += allocated;
    expected.frees += frees;
    expected.freedBytes += freed;
    expected.failedAllocations += failed;
    expected.failedFrees += failedFrees;
  }

  void comparePath(Event balance) {
    ReplayPath path = tree.path(balance.path());
    CopyCounters expected = path.expectedCopies != null ? path.expectedCopies : new CopyCounters();
    CopyCounters lacking = new CopyCounters();

    long calls = balance.get(Field.CALLS) - path.expectedCalls;
    long events = Math.abs(calls);
    long bytes = 0;
    for (int way = 0; way < lacking.calls.length; way++) {
      lacking.calls[way] = balance.get(COPY_CALLS.get(way)) - expected.calls[way];
      lacking.bytes[way] = balance.get(COPY_BYTES.get(way)) - expected.bytes[way];
      events += Math.abs(lacking.calls[way]);
      bytes |= lacking.bytes[way];
    }
    boolean differs = (events | bytes) != 0 && (path.balanced || losses.knowsBaseline());
    if (differs && !losses.mismatch(events)) {
      return;
    }
    path.balanced = true;
    path.expectedCalls += calls;
    path.calls += differs ? Math.max(0, calls) : 0;
    for (int way = 0; way < lacking.calls.length; way++) {
      long copies = lacking.calls[way];
      long copied = lacking.bytes[way];
      if ((copies | copied) != 0) {
        path.expectedCopies = CopyCounters.add(path.expectedCopies, way, copies, copied);
        if (differs) {
          path.copies =
              CopyCounters.add(path.copies, way, Math.max(0, copies), Math.max(0, copied));
        }
      }
    }
  }

  private static List<Field> copyFields(String suffix) {
    return Direction.ALL.stream().map(way -> Field.valueOf(way.name() + suffix)).toList();
  }
}
