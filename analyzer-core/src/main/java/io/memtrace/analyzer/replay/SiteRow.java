package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.listener.HeldAtSite;

/**
 * One site's row of the ledger. Its balances are absolute, and its site counts their changes.
 *
 * <p>Events with call stacks tell of the same allocations, and they win. While a path has those,
 * its rows count only for the memory that is older: what they held before, less any fall since.
 */
final class SiteRow {
  private record Balance(long live, long count, long allocations, long allocated) {
    static final Balance EMPTY = new Balance(0, 0, 0, 0);
  }

  final ReplaySite site;
  private Balance latest = Balance.EMPTY;
  private Balance applied = Balance.EMPTY;
  private long countedLive;
  private long countedCount;
  private long stackedSeen;

  SiteRow(ReplaySite site) {
    this.site = site;
  }

  void take(Event balance) {
    site.latest += balance.get(Field.LIVE_BYTES) - latest.live;
    site.estimated |= balance.is(Field.ESTIMATED);
    latest =
        new Balance(
            balance.get(Field.LIVE_BYTES),
            Math.max(0, balance.get(Field.LIVE_COUNT)),
            balance.get(Field.ALLOCATIONS),
            balance.get(Field.ALLOCATED_BYTES));
  }

  /** Moves the site to the latest balance, and returns the change. */
  HeldAtSite apply(long peaks) {
    boolean counts = stackedSeen == site.path.stackedAllocations || site.site.pool() != null;
    long bytes = change(countedLive, applied.live, latest.live, counts);
    long count = change(countedCount, applied.count, latest.count, counts);
    countedLive += bytes;
    countedCount += count;
    site.hold(bytes, count, peaks);
    if (counts) {
      site.allocations += Math.max(0, latest.allocations - applied.allocations);
      site.allocated += Math.max(0, latest.allocated - applied.allocated);
    } else {
      site.estimated |= countedLive > 0 && latest.allocations > applied.allocations;
    }
    stackedSeen = site.path.stackedAllocations;
    applied = latest;
    return new HeldAtSite(site.site, bytes, count);
  }

  private static long change(long counted, long before, long now, boolean countsRise) {
    return Math.min(now - counted, countsRise ? Math.max(0, now - before) : 0);
  }
}
