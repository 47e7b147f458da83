package io.memtrace.internal.snapshot;

import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.Library;
import io.memtrace.internal.ledger.Row;
import io.memtrace.internal.ledger.SpaceSlot;
import io.memtrace.internal.sites.SiteAccount;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads a space's rows one at a time, so that no thread waits for more than one. */
final class SpaceReader {
  private SpaceReader() {}

  /** A site is newer than its account, and so comes first. */
  static SpaceSnapshot read(SpaceSlot space, int faults) {
    Map<Account, List<Holding>> sites = new HashMap<>();
    List<Holding> holdings = new ArrayList<>();
    long live = 0;
    long allocations = 0;
    long allocated = 0;
    long failed = 0;
    for (Row row = space.latestRow(); row != null; row = row.earlierInSpace()) {
      if (row instanceof SiteAccount site) {
        SiteAccount.Balance balance = site.current();
        if (balance.liveBytes() > 0) {
          sites
              .computeIfAbsent(site.account(), unused -> new ArrayList<>(1))
              .add(of(site, balance));
        }
      } else if (row instanceof Account account) {
        Account.Balance balance = account.current();
        live += balance.liveBytes();
        allocations += balance.allocations();
        allocated += balance.allocatedBytes();
        failed += balance.failedAllocations();
        Holding whole =
            new Holding(
                account.path(), null, null, null, balance.liveBytes(), balance.liveCount(), false);
        divide(whole, Objects.requireNonNullElse(sites.remove(account), List.of()), holdings);
      }
    }
    return new SpaceSnapshot(space.label(), live, allocations, allocated, failed, faults, holdings);
  }

  /** Cuts the estimates to what the exact sites leave of the path's bytes, and adds any rest. */
  static void divide(Holding whole, List<Holding> sites, List<Holding> into) {
    long exact = 0;
    long estimated = 0;
    for (Holding site : sites) {
      exact += site.estimated() ? 0 : site.bytes();
      estimated += site.estimated() ? site.bytes() : 0;
    }
    long room = Math.max(0, whole.bytes() - exact);
    double scale = estimated > room ? (double) room / estimated : 1;
    long bytes = whole.bytes();
    long count = whole.count();
    for (Holding site : sites) {
      double share = site.estimated() ? scale : 1;
      // An exact site can be too large as well, if a free came between the two readings.
      long held = Math.min(bytes, (long) Math.ceil(site.bytes() * share));
      long blocks = Math.max(1, Math.min(count, Math.round(site.count() * share)));
      if (held > 0) {
        boolean fits = held == site.bytes() && blocks == site.count();
        into.add(fits ? site : site.with(held, blocks, site.estimated()));
        bytes -= held;
        count -= blocks;
      }
    }
    if (bytes > 0 || (count > 0 && sites.isEmpty())) {
      into.add(whole.with(bytes, Math.max(1, count), estimated > 0));
    }
  }

  static Holding of(SiteAccount site, SiteAccount.Balance balance) {
    Library library = site.library();
    return new Holding(
        site.account().path(),
        site.stack(),
        library == null ? null : library.label(),
        site.lastSeen(),
        balance.liveBytes(),
        balance.liveCount(),
        balance.estimated());
  }
}
