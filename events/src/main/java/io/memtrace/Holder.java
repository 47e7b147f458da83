package io.memtrace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one site holds on one path, in a {@link Snapshot}. */
public final class Holder {
  private final List<String> path;
  private final @Nullable String site;
  private final long liveBytes;
  private final long liveCount;
  private final boolean estimated;

  Holder(
      List<String> path, @Nullable String site, long liveBytes, long liveCount, boolean estimated) {
    this.path = path;
    this.site = site;
    this.liveBytes = liveBytes;
    this.liveCount = liveCount;
    this.estimated = estimated;
  }

  /**
   * Returns the scopes around the allocations.
   *
   * @return their labels from the outermost in, or {@code (unscoped)} alone
   */
  public List<String> path() {
    return path;
  }

  /**
   * Returns the innermost frame of the program's own code. Only the agent takes sites.
   *
   * @return text such as {@code Exporter.handle:41}, or null for memory without a site
   */
  public @Nullable String site() {
    return site;
  }

  /**
   * Returns what it holds.
   *
   * @return the bytes that were allocated and not yet freed
   */
  public long liveBytes() {
    return liveBytes;
  }

  /**
   * Returns how many allocations it holds.
   *
   * @return the number of those that were not yet freed
   */
  public long liveCount() {
    return liveCount;
  }

  /**
   * Tells whether its figures rest on sampling. The sum over a path's holders is always exact.
   *
   * @return false if they are exact
   */
  public boolean isEstimated() {
    return estimated;
  }

  /** Returns text for people, whose form may change. */
  @Override
  public String toString() {
    String place = String.join("/", path) + (site == null ? "" : " at " + site);
    return place + ": " + (estimated ? "~" : "") + liveBytes + " bytes in " + liveCount;
  }
}
