package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.listener.HeldAtSite;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows what the ledger's sites hold, from checkpoint to checkpoint. */
final class SiteGrowth {
  /** What a path holds itself in a space. */
  record Account(ScopePath path, String space) {
    static Account of(Site site) {
      return new Account(site.path(), site.space());
    }
  }

  /** The part of an account that is listed on its own, and how the rest has moved. */
  private final class Split {
    final Account account;
    long bytes;
    long count;
    @Nullable HeldSeries rest;
    private @Nullable HeldSeries whole;

    Split(Account account) {
      this.account = account;
    }

    void start() {
      rest =
          new HeldSeries(
              Math.max(0, whole().bytes() - bytes), Math.max(0, whole().count() - count));
    }

    /** It runs for every account at every checkpoint, and most have not changed. */
    void followRest() {
      HeldSeries all = whole();
      if (rest == null) {
        rest = new HeldSeries(all.bytes() - all.addedBytes(), all.count() - all.addedCount());
      }
      long moreBytes = Math.max(0, all.bytes() - bytes) - rest.bytes();
      long more = Math.max(0, all.count() - count) - rest.count();
      if (moreBytes != 0 || more != 0) {
        rest.change(moreBytes, more, clockOf(account.space));
      }
    }

    private HeldSeries whole() {
      if (whole == null) {
        whole = accounts.apply(account);
      }
      return whole != null ? whole : new HeldSeries(0, 0);
    }
  }

  private final boolean stacks;
  private final Function<Account, @Nullable HeldSeries> accounts;
  private final Function<String, BusyClock> clocks;
  private final Map<Object, HeldSeries> byKey = new HashMap<>();
  private final Map<Account, Split> splits = new HashMap<>();

  /** The same, in a form that is quicker to go through. */
  private final List<Split> allSplits = new ArrayList<>();

  /** These two only spare look-ups in those above. The replay has one object for each site. */
  private final IdentityHashMap<Site, HeldSeries> bySite = new IdentityHashMap<>();

  private final IdentityHashMap<Site, Split> splitsBySite = new IdentityHashMap<>();

  /** {@code accounts} looks up a path's history, which a space that was never used lacks. */
  SiteGrowth(
      boolean stacks,
      Function<Account, @Nullable HeldSeries> accounts,
      Function<String, BusyClock> clocks) {
    this.stacks = stacks;
    this.accounts = accounts;
    this.clocks = clocks;
  }

  void start(List<HeldAtSite> held) {
    for (HeldAtSite each : held) {
      byKey.merge(
          keyOf(each.site()),
          new HeldSeries(each.bytes(), each.count()),
          (one, other) -> new HeldSeries(one.bytes() + other.bytes(), one.count() + other.count()));
      split(each);
    }
    allSplits.forEach(Split::start);
  }

  /** Sites that share a history change it once, or memory that passed between them would dip. */
  void follow(List<HeldAtSite> changes) {
    Map<HeldSeries, HeldAtSite> sums = new LinkedHashMap<>();
    for (HeldAtSite each : changes) {
      sums.merge(
          of(each.site()),
          each,
          (one, other) ->
              new HeldAtSite(one.site(), one.bytes() + other.bytes(), one.count() + other.count()));
      split(each);
    }
    sums.forEach(
        (series, sum) -> series.change(sum.bytes(), sum.count(), clocks.apply(sum.site().space())));
    allSplits.forEach(Split::followRest);
  }

  /** A site's history. Without stacks, a path's sites that read the same have one together. */
  HeldSeries of(Site site) {
    return bySite.computeIfAbsent(
        site, unused -> byKey.computeIfAbsent(keyOf(site), key -> new HeldSeries(0, 0)));
  }

  /**
   * The history of what an account has beside the sites that are listed on their own, if any are.
   */
  @Nullable HeldSeries restOf(Account account) {
    Split split = splits.get(account);
    return split == null ? null : split.rest;
  }

  /** Whether a site's memory is listed apart from its path's. */
  boolean isApart(Site site) {
    return site.pool() != null || (stacks && !site.stack().isEmpty());
  }

  BusyClock clockOf(String space) {
    return clocks.apply(space);
  }

  private void split(HeldAtSite change) {
    if (isApart(change.site())) {
      Split split =
          splitsBySite.computeIfAbsent(
              change.site(), site -> splits.computeIfAbsent(Account.of(site), this::newSplit));
      split.bytes += change.bytes();
      split.count += change.count();
    }
  }

  private Split newSplit(Account account) {
    Split split = new Split(account);
    allSplits.add(split);
    return split;
  }

  private Object keyOf(Site site) {
    String pool = site.pool();
    return pool != null ? pool : stacks ? site : List.of(Account.of(site), site.key());
  }
}
