package io.memtrace.internal.snapshot;

import io.memtrace.internal.bridge.Tracker;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * A snapshot in the JDK's types alone, so that {@code memtrace-micrometer} can take one from the
 * agent's copy of this class, of whichever release. Its name and its keys therefore never change.
 */
public final class PlainSnapshot implements IntFunction<List<Map<String, Object>>> {
  public PlainSnapshot() {}

  /** One map for each space, with at most so many of its largest holders. */
  @Override
  public List<Map<String, Object>> apply(int holders) {
    return Tracker.isEnabled()
        ? LedgerSnapshot.take().spaces().stream().map(space -> space(space, holders)).toList()
        : List.of();
  }

  private static Map<String, Object> space(SpaceSnapshot space, int holders) {
    return Map.of(
        "name", space.name(),
        "live", space.liveBytes(),
        "allocated", space.allocatedBytes(),
        "failed", space.failedAllocations(),
        "holders", space.bySite().stream().limit(holders).map(PlainSnapshot::holder).toList());
  }

  private static Map<String, Object> holder(Holding holding) {
    return Map.of(
        "path", String.join("/", holding.path()),
        "site", Objects.requireNonNullElse(holding.site(), ""),
        "live", holding.bytes());
  }
}
