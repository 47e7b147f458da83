package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.leaks.SiteGrowth.Account;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import io.memtrace.analyzer.result.SiteShare;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Brings the sites into the list of holders. With stacks, each stack becomes a holder. Without, a
 * holder names one of its sites. Either way, what a pool allocated is taken from the paths that
 * happened to grow it, and is listed as the pool's.
 */
final class SiteHolders {
  /** What tells two holders apart. Stacks that differ only in their lines may have one node. */
  private record Key(Account account, @Nullable String library, @Nullable String lastSeen) {}

  private final SiteGrowth growth;
  private final SiteTrends trends;
  private final Map<Key, List<SiteFigures>> groups = new LinkedHashMap<>();
  private final Map<String, List<SiteFigures>> pools = new LinkedHashMap<>();

  /** The paths that grow, although no site of theirs does. */
  private final Set<Account> unexplained = new HashSet<>();

  SiteHolders(SiteGrowth growth, ProcessFigures process, boolean blind) {
    this.growth = growth;
    this.trends = new SiteTrends(growth, process, blind);
    for (SiteFigures each : process.sites()) {
      Site site = each.site();
      Account account = new Account(each.node(), site.space());
      // A stack with native frames is an event's, and its node already tells the library.
      Key key =
          growth.isApart(site) && site.stack().library() == null
              ? new Key(account, site.library(), site.lastSeen())
              : new Key(account, null, null);
      String pool = site.pool();
      (pool != null
              ? pools.computeIfAbsent(pool, unused -> new ArrayList<>())
              : groups.computeIfAbsent(key, unused -> new ArrayList<>(1)))
          .add(each);
    }
  }

  /** Takes the holders that the paths' balances and the events give. Call it once. */
  List<Holder> list(List<Holder> byPath) {
    findUnexplained(byPath);
    List<Holder> holders = new ArrayList<>();
    for (Holder holder : byPath) {
      List<SiteFigures> sites =
          groups.remove(new Key(new Account(holder.path(), holder.space()), null, null));
      if (sites != null) {
        holders.add(withSites(holder, sites));
      }
    }
    groups.forEach(
        (key, sites) -> {
          if (key.account.path().isFrame() && SiteTrends.sum(sites, SiteFigures::live) > 0) {
            holders.add(ofStack(key, sites));
          }
        });
    pools.forEach((pool, sites) -> holders.add(ofPool(pool, sites, holders)));
    holders.removeIf(holder -> holder.live() == 0 && (holder.count() == 0 || holder.estimated()));
    return holders;
  }

  private void findUnexplained(List<Holder> byPath) {
    byPath.stream()
        .filter(holder -> holder.trend().rises())
        .forEach(holder -> unexplained.add(new Account(holder.path(), holder.space())));
    for (SiteFigures each : trends.process().sites()) {
      Account account = Account.of(each.site());
      if (each.live() > 0
          && unexplained.contains(account)
          && trends.of(each.site(), false).trend().rises()) {
        unexplained.remove(account);
      }
    }
  }

  private Holder withSites(Holder holder, List<SiteFigures> sites) {
    Account account = new Account(holder.path(), holder.space());
    HeldSeries rest = growth.restOf(account);
    if (SiteTrends.sum(sites, SiteFigures::live) == holder.live()
        && (rest == null || holder.path().isFrame())) {
      return holder.at(trends.choose(sites, holder.trend()));
    }
    Movement movement =
        rest == null
            ? new Movement(holder.trend(), holder.bytesPerSecond())
            : trends.of(rest, holder.space(), unexplained.contains(account));
    return trends.holder(holder.path(), sites, movement, null);
  }

  private Holder ofStack(Key key, List<SiteFigures> sites) {
    List<SiteShare> largestFirst =
        sites.stream()
            .map(SiteFigures::share)
            .sorted(Comparator.comparingLong(SiteShare::live).reversed())
            .toList();
    boolean isUnexplained = unexplained.contains(Account.of(sites.get(0).site()));
    return trends.holder(
        key.account.path(), sites, trends.of(largestFirst, isUnexplained), key.library);
  }

  /** A pool that grows while none of its buffers' holders does is only warming up. */
  private Holder ofPool(String pool, List<SiteFigures> sites, List<Holder> others) {
    Movement movement = trends.of(sites.get(0).site(), false);
    boolean warmsUp =
        movement.trend().rises()
            && trends.process().fidelity().totalsOnly().contains(pool)
            && others.stream().noneMatch(each -> each.space().equals(pool) && each.trend().rises());
    ScopePath name = new ScopePath(null, "(" + pool + ")", 0, 1, false, Set.of());
    return trends.holder(name, sites, warmsUp ? Movement.BOUNDED : movement, null);
  }
}
