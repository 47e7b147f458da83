package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;

/**
 * The result for one site. A path's sites, with the one that has no stack, add up to its own share.
 *
 * @param node the innermost frame where stacks continue the paths, and otherwise the path
 * @param count how many allocations are live
 * @param estimated whether it rests on sampling, or was cut to fit its path
 */
public record SiteFigures(
    Site site,
    ScopePath node,
    long initial,
    long live,
    long count,
    long allocations,
    long allocated,
    boolean estimated) {
  public SiteShare share() {
    return new SiteShare(site, live, estimated);
  }
}
