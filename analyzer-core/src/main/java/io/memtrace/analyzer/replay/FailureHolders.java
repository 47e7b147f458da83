package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.result.FailedAllocation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out who held a space at a failure. It goes by the latest balances, since the failing thread
 * writes those that have changed, outside any checkpoint.
 */
record FailureHolders(SiteReplay sites, ToLongFunction<ExpectedBalance> latestLive) {
  private static final int HOLDERS = 10;
  private static final int SITES = 5;

  /**
   * {@code then} has the earlier live bytes of the paths and sites that events have since moved.
   */
  List<FailedAllocation.Holder> of(ReplaySpace space, Map<Object, Long> then) {
    ToLongFunction<ExpectedBalance> held =
        path -> then.getOrDefault(path, latestLive.applyAsLong(path));
    return paths(space)
        .filter(path -> held.applyAsLong(path) > 0)
        .sorted(Comparator.comparingLong(held).reversed())
        .limit(HOLDERS)
        .map(path -> holder(path, held.applyAsLong(path), then))
        .toList();
  }

  long total(ReplaySpace space, Map<Object, Long> then) {
    return paths(space)
        .mapToLong(path -> then.getOrDefault(path, latestLive.applyAsLong(path)))
        .sum();
  }

  private static Stream<ExpectedBalance> paths(ReplaySpace space) {
    return space.counters.stream().map(counters -> counters.expected).filter(Objects::nonNull);
  }

  private FailedAllocation.Holder holder(ExpectedBalance path, long live, Map<Object, Long> then) {
    boolean ofLedger = !sites.ofLedger(path).isEmpty();
    List<ReplaySite> all = List.copyOf(ofLedger ? sites.ofLedger(path) : path.stacks());
    ToLongFunction<ReplaySite> asked =
        site -> ofLedger ? site.latest : then.getOrDefault(site, site.live);
    long[] fitted = new SiteFit(all, sites.checkpoints()).cut(asked, live);
    Map<List<@Nullable String>, FailedAllocation.Share> alike = new LinkedHashMap<>();
    for (int i = 0; i < fitted.length; i++) {
      ReplaySite each = all.get(i);
      boolean estimated = each.estimated || fitted[i] < asked.applyAsLong(each);
      if (fitted[i] > 0) {
        alike.merge(
            each.site.key(),
            new FailedAllocation.Share(each.site, fitted[i], estimated),
            FailureHolders::join);
      }
    }
    return new FailedAllocation.Holder(
        path.counters.path.name,
        live,
        alike.values().stream()
            .sorted(Comparator.comparingLong(FailedAllocation.Share::live).reversed())
            .limit(SITES)
            .toList());
  }

  private static FailedAllocation.Share join(
      FailedAllocation.Share one, FailedAllocation.Share other) {
    return new FailedAllocation.Share(
        one.site(), one.live() + other.live(), one.estimated() || other.estimated());
  }
}
