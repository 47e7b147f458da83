package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.result.SiteFigures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/**
 * Gives each site its figures as the window closes. With stacks, it also hands the ledger's sites'
 * shares from their path to their frames, which leaves every path's total as it was.
 */
final class SiteRollup {
  private static final List<Figure> FIGURES =
      List.of(
          Figure.INITIAL,
          Figure.LIVE,
          Figure.LIVE_ALLOCATIONS,
          Figure.ALLOCATIONS,
          Figure.ALLOCATED,
          Figure.AT_HIGHEST);

  private final ReplayTree tree;
  private final SiteReplay sites;
  private final boolean stacks;
  private final List<SiteFigures> listed = new ArrayList<>();

  private SiteRollup(ReplayTree tree, SiteReplay sites, boolean stacks) {
    this.tree = tree;
    this.sites = sites;
    this.stacks = stacks;
  }

  static List<SiteFigures> of(ReplayTree tree, SiteReplay sites, boolean stacks) {
    SiteRollup rollup = new SiteRollup(tree, sites, stacks);
    sites
        .ofEvents()
        .forEach(
            each -> rollup.list(each.site, Objects.requireNonNull(each.frame), each::get, false));
    tree.spaces.stream()
        .filter(space -> space.faults.isTracked())
        .flatMap(space -> space.counters.stream())
        .map(counters -> counters.expected)
        .filter(Objects::nonNull)
        .toList()
        .forEach(rollup::split);
    return List.copyOf(rollup.listed);
  }

  private void split(ExpectedBalance path) {
    PathSpaceCounters counters = path.counters;
    SiteFit fit = new SiteFit(List.copyOf(sites.ofLedger(path)), sites.checkpoints());
    Map<Figure, long[]> shares = new EnumMap<>(Figure.class);
    Map<Figure, Long> rest = new EnumMap<>(Figure.class);
    for (Figure figure : FIGURES) {
      long[] values = fit.cut(site -> site.get(figure), counters.get(figure));
      shares.put(figure, values);
      rest.put(figure, counters.get(figure) - Arrays.stream(values).sum());
    }
    boolean anyEstimated = false;
    for (int i = 0; i < fit.sites().size(); i++) {
      int index = i;
      ReplaySite site = fit.sites().get(i);
      ToLongFunction<Figure> share = figure -> Objects.requireNonNull(shares.get(figure))[index];
      boolean estimated = site.estimated || share.applyAsLong(Figure.LIVE) < site.live;
      if (isUsed(share)) {
        anyEstimated |= estimated;
        list(site.site, stacks ? handOver(site, share, estimated) : counters, share, estimated);
      }
    }
    list(
        sites.siteOf(path, CallStack.NONE),
        counters,
        figure -> rest.getOrDefault(figure, 0L),
        anyEstimated);
  }

  /** Returns the counters of the site's innermost frame. */
  private PathSpaceCounters handOver(
      ReplaySite site, ToLongFunction<Figure> share, boolean estimated) {
    PathSpaceCounters path = site.path.counters;
    PathSpaceCounters frame = tree.counters(tree.frame(path.path, site.site.stack()), path.space);
    for (Figure figure : FIGURES) {
      path.hand(figure, -share.applyAsLong(figure));
      frame.hand(figure, share.applyAsLong(figure));
    }
    path.space.frames.markSite(frame.path.name, estimated);
    return frame;
  }

  private void list(
      Site site, PathSpaceCounters node, ToLongFunction<Figure> figures, boolean estimated) {
    if (isUsed(figures)) {
      listed.add(
          new SiteFigures(
              site,
              node.path.name,
              figures.applyAsLong(Figure.INITIAL),
              figures.applyAsLong(Figure.LIVE),
              figures.applyAsLong(Figure.LIVE_ALLOCATIONS),
              figures.applyAsLong(Figure.ALLOCATIONS),
              figures.applyAsLong(Figure.ALLOCATED),
              estimated || node.space.info.sampled()));
    }
  }

  private static boolean isUsed(ToLongFunction<Figure> figures) {
    return FIGURES.stream()
        .anyMatch(figure -> figure != Figure.AT_HIGHEST && figures.applyAsLong(figure) != 0);
  }
}
