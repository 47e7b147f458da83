package io.memtrace.analyzer.report.html;

import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.report.page.SiteText;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import java.util.HashMap;
import java.util.Map;

/** The paths and frames that grow themselves, and those that lead to one. */
final class GrowingPaths {
  private final Map<Integer, Map<String, String>> bySerial = new HashMap<>();

  GrowingPaths(Growth growth, ProcessFigures process) {
    for (SiteFigures each : process.sites()) {
      Site site = each.site();
      if (each.live() > each.initial() && growth.includes(site)) {
        mark(SiteText.namingFrame(each), site.space());
        mark(site.path(), site.space());
      } else if (growth.includesPathOf(site)) {
        mark(site.path(), site.space());
      }
    }
  }

  /** "itself" or "below", by the key of a space. */
  Map<String, String> of(ScopePath path) {
    return bySerial.getOrDefault(path.serial(), Map.of());
  }

  private void mark(ScopePath path, String space) {
    marksOf(path).put(PathRows.key(space), "itself");
    for (ScopePath above = path.parent(); above != null; above = above.parent()) {
      marksOf(above).putIfAbsent(PathRows.key(space), "below");
    }
  }

  private Map<String, String> marksOf(ScopePath path) {
    return bySerial.computeIfAbsent(path.serial(), unused -> new HashMap<>());
  }
}
