package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.result.FailedAllocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first failed allocations and the last. The last one's holders are worked out only
 * before the next balance, so that a storm of retries costs no walk over the paths for each.
 */
final class FailureLog {

  private record Attempt(long time, ReplayPath path, ReplaySpace space, long bytes) {}

  private final List<FailedAllocation> first = new ArrayList<>();
  private @Nullable FailedAllocation last;
  private @Nullable Runnable pending;

  /** What the paths and sites that have moved since the pending failure held then. */
  private Map<Object, Long> then = new HashMap<>();

  private long unseen;

  /** In totals-only spaces the balances count all failures, and an event repeats one of them. */
  private long ofTotals;

  private long repeated;

  /** How many failures had an event. */
  private long seen;

  /** Those with an event, and those that only a balance tells of. */
  long total() {
    return seen + unseen + Math.max(0, ofTotals - repeated);
  }

  void add(long time, ReplayPath path, ReplaySpace space, long bytes, FailureHolders holders) {
    seen++;
    repeated += space.info.totalsOnly() ? 1 : 0;
    then = then.isEmpty() ? then : new HashMap<>();
    Attempt attempt = new Attempt(time, path, space, bytes);
    if (first.size() < FailedAllocation.KEPT - 1) {
      first.add(withHolders(attempt, holders));
    } else {
      pending = () -> last = withHolders(attempt, holders);
    }
  }

  void beforeChange(ExpectedBalance path) {
    if (pending != null) {
      then.putIfAbsent(path, path.liveBytes);
    }
  }

  void beforeChange(ReplaySite site) {
    if (pending != null) {
      then.putIfAbsent(site, site.live);
    }
  }

  /** Call it before each balance. */
  void settle() {
    if (pending != null) {
      pending.run();
      pending = null;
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
    settle();
    List<FailedAllocation> kept = new ArrayList<>(first);
    if (last != null) {
      kept.add(last);
    }
    return List.copyOf(kept);
  }

  private FailedAllocation withHolders(Attempt attempt, FailureHolders holders) {
    return new FailedAllocation(
        attempt.time,
        attempt.path.name,
        attempt.space.name(),
        attempt.bytes,
        holders.total(attempt.space, then),
        holders.of(attempt.space, then));
  }
}
