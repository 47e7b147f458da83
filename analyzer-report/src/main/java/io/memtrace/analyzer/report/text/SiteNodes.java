package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.report.page.SiteText;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which frames of a space's tree are sites, and which lead to one. */
final class SiteNodes {
  /** The largest of the sites whose own frame each node is. */
  private final Map<ScopePath, SiteFigures> sites = new HashMap<>();

  /** By serial: the sites and the frames above them, and the frames of stacks that have none. */
  private final BitSet worthShowing = new BitSet();

  SiteNodes(ProcessFigures process, String space) {
    for (SiteFigures each : process.sites()) {
      if (each.node().isFrame() && each.site().space().equals(space)) {
        add(each);
      }
    }
  }

  /** What a site calls says only how its memory was allocated, so the tree can end at the site. */
  boolean isWorthShowing(ScopePath node) {
    return !node.isFrame() || worthShowing.get(node.serial());
  }

  @Nullable Site at(ScopePath node) {
    SiteFigures largest = sites.get(node);
    return largest == null ? null : largest.site();
  }

  private void add(SiteFigures figures) {
    ScopePath node = SiteText.namingFrame(figures);
    sites.merge(node, figures, (one, other) -> weight(one) >= weight(other) ? one : other);
    for (; node != null && !isWorthShowing(node); node = node.parent()) {
      worthShowing.set(node.serial());
    }
  }

  private static double weight(SiteFigures figures) {
    return figures.live() + (double) figures.allocated() / Long.MAX_VALUE;
  }
}
