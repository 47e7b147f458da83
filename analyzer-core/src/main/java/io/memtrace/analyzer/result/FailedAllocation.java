package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.ScopePath;
import java.util.List;

/**
 * A request that failed, and the state of its space at that moment.
 *
 * @param live what the whole process held there
 * @param holders the paths with the most live bytes of their own, largest first
 */
public record FailedAllocation(
    long time, ScopePath path, String space, long bytes, long live, List<Holder> holders) {
  /** A result lists this many at most: the last one, and the first ones. */
  public static final int KEPT = 20;

  /**
   * A path, and what it held without the paths below it.
   *
   * @param sites the largest parts of that, largest first
   */
  public record Holder(ScopePath path, long live, List<SiteShare> sites) {}
}
