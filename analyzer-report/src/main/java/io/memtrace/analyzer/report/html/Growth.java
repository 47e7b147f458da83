package io.memtrace.analyzer.report.html;

import io.memtrace.analyzer.leaks.Holder;
import io.memtrace.analyzer.leaks.Leaks;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.why.Attribution;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the page marks as growing: what rises steadily, or did until the program fell idle.
 *
 * @param small the holders that {@code leaks} calls growing, but that are too small for the verdict
 *     to say so: it is about the whole process
 * @param holders those and the verdict's
 */
record Growth(Explanation verdict, List<Holder> small, List<Attribution> holders) {
  /**
   * A small holder must have grown by this part of its space, which the JDK's own crumbs do not.
   */
  private static final int LEAST_PART = 20;

  private static final int MOST_MARKED = 64;

  /** A finding may join several paths that share a site, so only those that rise are marked. */
  static Growth of(Explanation verdict, Leaks leaks) {
    List<Attribution> named =
        verdict.findings().stream()
            .filter(finding -> finding.trend().rises())
            .map(Finding::holder)
            .filter(Objects::nonNull)
            .toList();
    List<Attribution> marked = new ArrayList<>();
    List<Holder> small = new ArrayList<>();
    for (Holder holder : leaks.holders()) {
      if (holder.trend().rises() && holder.pool() == null && marked.size() < MOST_MARKED) {
        Attribution own = attribution(holder);
        boolean isNamed = named.stream().anyMatch(each -> covers(each, own));
        if ((isNamed || matters(holder, leaks))
            && marked.stream().noneMatch(each -> covers(each, own))) {
          marked.add(own);
          if (!isNamed) {
            small.add(holder);
          }
        }
      }
    }
    marked.addAll(
        named.stream()
            .filter(each -> marked.stream().noneMatch(own -> covers(each, own)))
            .toList());
    return new Growth(verdict, List.copyOf(small), List.copyOf(marked));
  }

  static long grew(Holder holder) {
    return holder.change().orElse(holder.live());
  }

  static Attribution attribution(Holder holder) {
    Site site = holder.site();
    List<String> path = holder.path().scope().labels();
    return site == null
        ? new Attribution(holder.space(), null, path, null, List.of(), null, 0, null)
        : attribution(site);
  }

  /** Whether a finding's holder is, or includes, another. */
  static boolean covers(@Nullable Attribution named, Attribution other) {
    return named != null
        && Objects.equals(named.space(), other.space())
        && Objects.equals(named.site(), other.site())
        && (named.path().isEmpty() ? named.site() != null : named.path().equals(other.path()))
        && (named.library() == null
            || other.site() == null
            || named.library().equals(other.library()))
        && Objects.equals(named.lastSeen(), other.lastSeen());
  }

  boolean includes(String space) {
    return holders.stream().anyMatch(holder -> space.equals(holder.space()));
  }

  boolean includes(Site site) {
    return site.pool() == null
        && holders.stream()
            .anyMatch(
                holder -> site.space().equals(holder.space()) && covers(holder, attribution(site)));
  }

  /** Whether anything in the path of a site grows, be it that site or not. */
  boolean includesPathOf(Site site) {
    return holders.stream()
        .anyMatch(
            holder ->
                site.space().equals(holder.space()) && holder.path().equals(site.path().labels()));
  }

  private static Attribution attribution(Site site) {
    return new Attribution(
        site.space(),
        site.library(),
        site.path().labels(),
        site.label(),
        site.stack().frames(),
        site.lastSeen(),
        0,
        null);
  }

  private static boolean matters(Holder holder, Leaks leaks) {
    SpaceFigures space = leaks.process().space(holder.space()).orElseThrow();
    return !space.isMinor() && grew(holder) >= space.figures().orZero(Figure.LIVE) / LEAST_PART;
  }
}
