package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import io.memtrace.analyzer.result.SiteShare;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges the histories that only checkpoints tell, and makes holders of them. Those have no age.
 *
 * @param blind whether the window of a light recording has no checkpoint
 */
record SiteTrends(SiteGrowth growth, ProcessFigures process, boolean blind) {
  /**
   * A history may rise at too few checkpoints to pass the rule. So if {@code unexplained} says that
   * its path grows and no part of it does, one that has risen lately is undecided.
   */
  Movement of(HeldSeries history, String space, boolean unexplained) {
    BusyClock clock = growth.clockOf(space);
    boolean totalsOnly = process.fidelity().totalsOnly().contains(space);
    if (blind && !totalsOnly) {
      return Movement.UNDECIDED;
    }
    Trend trend =
        process.light() && !totalsOnly ? history.trend(clock) : history.trendOfTotals(clock);
    if (unexplained && history.roseLately(clock)) {
      trend = Trend.UNDECIDED;
    }
    return new Movement(trend, history.bytesPerSecond(trend, clock));
  }

  Movement of(Site site, boolean unexplained) {
    return of(growth.of(site), site.space(), unexplained);
  }

  /** For the sites of one holder, largest first. If any rise, it has the sum of their rates. */
  Movement of(List<SiteShare> shares, boolean unexplained) {
    List<Movement> all = shares.stream().map(share -> of(share.site(), unexplained)).toList();
    List<Movement> rising = all.stream().filter(each -> each.trend().rises()).toList();
    if (rising.isEmpty()) {
      return all.get(0);
    }
    return new Movement(
        rising.stream().map(Movement::trend).min(Comparator.naturalOrder()).orElseThrow(),
        OptionalDouble.of(
            rising.stream().mapToDouble(each -> each.bytesPerSecond().orElse(0)).sum()));
  }

  /** The site to name for a holder. A cache is not named for the growth of a leak beside it. */
  @Nullable SiteShare choose(List<SiteFigures> sites, Trend ofHolder) {
    List<SiteShare> shares = SiteShare.merge(sites.stream().map(SiteFigures::share));
    Stream<SiteShare> rising =
        shares.stream().filter(share -> of(share.site(), false).trend().rises());
    Stream<SiteShare> lately =
        shares.stream()
            .filter(
                share -> growth.of(share.site()).roseLately(growth.clockOf(share.site().space())));
    Stream<SiteShare> likely = ofHolder.rises() ? Stream.concat(rising, lately) : Stream.empty();
    return Stream.concat(likely, shares.stream()).findFirst().orElse(null);
  }

  /** One holder for some sites of a space. */
  Holder holder(
      ScopePath node, List<SiteFigures> sites, Movement movement, @Nullable String library) {
    String space = sites.get(0).site().space();
    long live = sum(sites, SiteFigures::live);
    boolean knowsChange =
        process.fidelity().knowsInitial()
            && (!blind || process.fidelity().totalsOnly().contains(space));
    boolean turnsOver =
        sum(sites, SiteFigures::allocated) > live - sum(sites, SiteFigures::initial);
    boolean estimated = sites.stream().anyMatch(SiteFigures::estimated);
    OptionalLong resident =
        process.space(space).map(each -> each.libraries().resident()).orElse(OptionalLong.empty());
    return new Holder(
        node,
        space,
        live,
        sum(sites, SiteFigures::count),
        knowsChange
            ? OptionalLong.of(live - sum(sites, SiteFigures::initial))
            : OptionalLong.empty(),
        null,
        movement.trend().given(turnsOver),
        movement.bytesPerSecond(),
        library,
        resident.stream().map(all -> Math.min(all, live)).findAny(),
        choose(sites, movement.trend()),
        estimated);
  }

  static long sum(List<SiteFigures> sites, ToLongFunction<SiteFigures> figure) {
    return sites.stream().mapToLong(figure).sum();
  }
}
