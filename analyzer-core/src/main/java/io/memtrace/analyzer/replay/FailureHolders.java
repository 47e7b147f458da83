package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.SiteShare;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
    Stream<SiteShare> shares =
        IntStream.range(0, fitted.length)
            .mapToObj(
                i ->
                    new SiteShare(
                        all.get(i).site,
                        fitted[i],
                        all.get(i).estimated || fitted[i] < asked.applyAsLong(all.get(i))));
    return new FailedAllocation.Holder(
        path.counters.path.name, live, SiteShare.merge(shares).stream().limit(SITES).toList());
  }
}
