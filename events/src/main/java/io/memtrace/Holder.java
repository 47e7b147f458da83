package io.memtrace;

import io.memtrace.internal.snapshot.Holding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one site holds on one path, in a {@link Snapshot}. */
public final class Holder {
  private final Holding held;

  Holder(Holding held) {
    this.held = held;
  }

  /**
   * Returns the scopes around the allocations.
   *
   * @return their labels from the outermost in, or {@code (unscoped)} alone
   */
  public List<String> path() {
    return held.path();
  }

  /**
   * Returns the innermost frame of the program's own code. Only the agent takes sites.
   *
   * @return text such as {@code Exporter.handle:41}, or null for memory without a site
   */
  public @Nullable String site() {
    return held.site();
  }

  /**
   * Returns what it holds.
   *
   * @return the bytes that were allocated and not yet freed
   */
  public long liveBytes() {
    return held.bytes();
  }

  /**
   * Returns how many allocations it holds.
   *
   * @return the number of those that were not yet freed
   */
  public long liveCount() {
    return held.count();
  }

  /**
   * Tells whether its figures rest on sampling. The sum over a path's holders is always exact.
   *
   * @return false if they are exact
   */
  public boolean isEstimated() {
    return held.estimated();
  }

  /** Returns text for people, whose form may change. */
  @Override
  public String toString() {
    String place = String.join("/", path()) + (site() == null ? "" : " at " + site());
    return place + ": " + (isEstimated() ? "~" : "") + liveBytes() + " bytes in " + liveCount();
  }
}
