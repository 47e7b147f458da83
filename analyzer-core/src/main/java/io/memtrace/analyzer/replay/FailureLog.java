package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.result.FailedAllocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first failed allocations and the last. The last one's holders are worked out only at
 * the end, so that a storm of retries costs no walk over the paths for each.
 */
final class FailureLog {

  private static final int HOLDERS = 10;

  private record Attempt(long time, ReplayPath path, ReplaySpace space, long bytes, long live) {}

  private final List<FailedAllocation> first = new ArrayList<>();
  private @Nullable Attempt last;
  private long unseen;

  /** In totals-only spaces the balances count all failures, and an event repeats one of them. */
  private long ofTotals;

  private long repeated;

  /** How many failures had an event. */
  long seen;

  /** Those with an event, and those that only a balance tells of. */
  long total() {
    return seen + unseen + Math.max(0, ofTotals - repeated);
  }

  void add(long time, ReplayPath path, ReplaySpace space, long bytes) {
    seen++;
    repeated += space.info.totalsOnly() ? 1 : 0;
    Attempt attempt = new Attempt(time, path, space, bytes, space.live);
    if (first.size() < FailedAllocation.KEPT - 1) {
      first.add(withHolders(attempt));
    } else {
      last = attempt;
    }
  }

  /** The window opens. Failures with an event are only added inside it. */
  void restart() {
    unseen = 0;
    ofTotals = 0;
  }

  void addUnseen(long count) {
    unseen += count;
  }

  void addOfTotals(long count) {
    ofTotals += count;
  }

  List<FailedAllocation> kept() {
    List<FailedAllocation> kept = new ArrayList<>(first);
    if (last != null) {
      kept.add(withHolders(last));
    }
    return List.copyOf(kept);
  }

  private FailedAllocation withHolders(Attempt attempt) {
    List<FailedAllocation.Holder> holders = new ArrayList<>();
    for (PathSpaceCounters counters : attempt.space.counters) {
      long held = counters.expected == null ? 0 : counters.expected.heldAtFailure(seen);
      if (held > 0) {
        holders.add(new FailedAllocation.Holder(counters.path.name, held));
      }
    }
    holders.sort(Comparator.comparingLong(FailedAllocation.Holder::live).reversed());
    return new FailedAllocation(
        attempt.time,
        attempt.path.name,
        attempt.space.name(),
        attempt.bytes,
        attempt.live,
        List.copyOf(holders.subList(0, Math.min(HOLDERS, holders.size()))));
  }
}
