package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Judges the histories of paths and call stacks, and makes holders of them.
 *
 * @param totalsClock the time of the totals-only spaces
 * @param blind whether the window of a light recording has no checkpoint
 */
record PathHolders(ProcessFigures process, BusyClock clock, BusyClock totalsClock, boolean blind) {
  /** One holder for each that still holds anything. */
  List<Holder> list(List<Followed> followed) {
    Map<ScopePath, @Nullable PathFigures> figures = new HashMap<>();
    followed.forEach(each -> figures.put(each.owner, null));
    process.paths().forEach(path -> figures.replace(path.node(), path));
    List<Holder> holders = new ArrayList<>();
    for (Followed each : followed) {
      PathFigures path = figures.get(each.owner);
      if (path != null && (each.history.bytes() > 0 || each.history.count() > 0)) {
        holders.add(each.space.info.totalsOnly() ? holderOfTotals(each, path) : holder(each, path));
      }
    }
    return holders;
  }

  private Holder holder(Followed each, PathFigures path) {
    HeldSeries history = each.history;
    String space = each.space.name();
    boolean knowsStart = process.fidelity().knowsInitial();
    long allocations = path.own(space, Figure.ALLOCATIONS, false);
    boolean turnsOver = allocations > history.addedCount();
    Trend trend = history.trend(clock).given(turnsOver);
    if (onlyTookOver(each, trend)) {
      trend = Trend.BOUNDED;
    }
    boolean byTotals = each.corrected || process.light() || !knowsStart;
    return new Holder(
        each.owner,
        space,
        history.bytes(),
        history.count(),
        knowsStart && !blind ? OptionalLong.of(history.addedBytes()) : OptionalLong.empty(),
        blind
            ? null
            : byTotals
                ? ageByTotals(each, knowsStart && allocations < history.count(), !turnsOver)
                : ageByEvents(each),
        blind ? Trend.UNDECIDED : trend,
        blind ? OptionalDouble.empty() : history.bytesPerSecond(trend, clock),
        null,
        OptionalLong.empty(),
        null,
        each.space.info.sampled());
  }

  /** It goes by bytes, since a mapping can be split in two without an allocation. */
  private Holder holderOfTotals(Followed each, PathFigures path) {
    HeldSeries history = each.history;
    SpaceFigures space = process.space(each.space.name()).orElseThrow();
    boolean knowsStart = process.fidelity().knowsInitial();
    long allocated = path.own(space.name(), Figure.ALLOCATED, false);
    boolean turnsOver = allocated > history.addedBytes();
    Trend trend = history.trendOfTotals(totalsClock);
    return new Holder(
        each.owner,
        space.name(),
        history.bytes(),
        history.count(),
        knowsStart ? OptionalLong.of(history.addedBytes()) : OptionalLong.empty(),
        ageByTotals(each, knowsStart && allocated < history.bytes(), !turnsOver),
        trend.given(turnsOver),
        history.bytesPerSecond(trend, totalsClock),
        LibraryGrowth.behind(history.bytes(), space),
        space.libraries().resident().stream().map(all -> Math.min(all, history.bytes())).findAny(),
        null,
        false);
  }

  /**
   * Memory from before the recording has no stack. As a pool replaces it, the stack that refills
   * the pool rises from nothing, though the path holds no more than it did.
   */
  private boolean onlyTookOver(Followed stack, Trend trend) {
    Followed path = stack.path;
    return trend.rises()
        && path != null
        && path.withStacks != null
        && path.history.addedCount() < 0
        && !path.withStacks.trend(clock).rises();
  }

  private Holder.Age ageByEvents(Followed each) {
    TimeRange window = clock.window;
    boolean sampled = each.space.info.sampled();
    boolean older = (each.seenLive < each.history.count() && !sampled) || each.seenLive == 0;
    return new Holder.Age(window.to() - (older ? window.from() : each.oldest), older);
  }

  /** Without every event, an age is known only where the totals rule out a turnover. */
  private Holder.@Nullable Age ageByTotals(Followed each, boolean someIsOlder, boolean keptAll) {
    TimeRange window = clock.window;
    if (someIsOlder) {
      return new Holder.Age(window.nanos(), true);
    }
    return keptAll && each.firstHeld <= window.to()
        ? new Holder.Age(window.to() - each.firstHeld, true)
        : null;
  }
}
