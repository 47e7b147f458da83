package io.memtrace.analyzer.diff;

import io.memtrace.analyzer.model.Frames;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How the memory of one site differs. Lines move when code is edited, so sites are matched without
 * them, unless the stacks are split by line.
 *
 * @param site as it is after the change or, if it is gone, as it was
 * @param node the site's innermost frame where stacks continue the paths, and otherwise its path
 */
public record SiteChange(
    Site site, ScopePath node, Change.Values live, Change.Values allocated, boolean estimated) {
  private record Key(ScopePath node, String space, List<@Nullable String> site) {
    /** The two sides have nodes of their own, so those are compared by their labels. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && space.equals(that.space)
          && site.equals(that.site)
          && node.labels().equals(that.node.labels());
    }

    @Override
    public int hashCode() {
      return Objects.hash(node.labels(), space, site);
    }
  }

  /** Largest change of live bytes first. */
  static List<SiteChange> between(
      ProcessFigures before, ProcessFigures after, List<String> spaces) {

    Map<Key, SiteChange> matched = new LinkedHashMap<>();
    for (boolean isAfter : new boolean[] {true, false}) {
      (isAfter ? after : before)
          .sites().stream()
              .filter(
                  each -> !each.site().stack().isEmpty() && spaces.contains(each.site().space()))
              .sorted(Comparator.comparingLong(SiteFigures::live).reversed())
              .forEach(each -> matched.merge(keyOf(each), of(each, isAfter), SiteChange::and));
    }
    return matched.values().stream()
        .filter(each -> each.live.change() != 0 || each.allocated.change() != 0)
        .sorted(
            Comparator.comparingLong((SiteChange each) -> -Math.abs(each.live.change()))
                .thenComparingLong(each -> -Math.abs(each.allocated.change())))
        .toList();
  }

  private static Key keyOf(SiteFigures figures) {
    List<@Nullable String> withoutLines = new ArrayList<>(figures.site().key());
    withoutLines.replaceAll(text -> text == null ? null : Frames.method(text));
    return new Key(figures.node(), figures.site().space(), withoutLines);
  }

  private static SiteChange of(SiteFigures side, boolean isAfter) {
    return new SiteChange(
        side.site(),
        side.node(),
        on(isAfter, side.live()),
        on(isAfter, side.allocated()),
        side.estimated());
  }

  private static Change.Values on(boolean isAfter, long bytes) {
    return new Change.Values(isAfter ? 0 : bytes, isAfter ? bytes : 0, true);
  }

  private SiteChange and(SiteChange other) {
    return new SiteChange(
        site,
        node,
        live.plus(other.live),
        allocated.plus(other.allocated),
        estimated || other.estimated);
  }
}
