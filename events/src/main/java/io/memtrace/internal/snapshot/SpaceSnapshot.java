package io.memtrace.internal.snapshot;

import io.memtrace.internal.ledger.PathNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One space. Its totals count from the ledger's start.
 *
 * @param faults the bits of {@code SpaceBalance.faults}; 0 if nothing is known to be missing
 * @param holdings in no order. They add up to the live bytes
 */
public record SpaceSnapshot(
    String name,
    long liveBytes,
    long allocations,
    long allocatedBytes,
    long failedAllocations,
    int faults,
    List<Holding> holdings) {

  /** Not a record, whose generated methods take a cold JVM several times as long. */
  private static final class Place {
    private final PathNode path;
    private final @Nullable String site;

    Place(Holding holding) {
      path = holding.node();
      site = holding.site();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Place place
          && path.id() == place.path.id()
          && Objects.equals(site, place.site);
    }

    @Override
    public int hashCode() {
      return 31 * path.id() + Objects.hashCode(site);
    }
  }

  /** One for each path and site, largest first. Each keeps one of its stacks. */
  public List<Holding> bySite() {
    Map<Place, Holding> merged = new LinkedHashMap<>(2 * holdings.size());
    for (Holding holding : holdings) {
      merged.merge(new Place(holding), holding, SpaceSnapshot::sum);
    }
    List<Holding> sorted = new ArrayList<>(merged.values());
    sorted.sort((a, b) -> Long.compare(b.bytes(), a.bytes()));
    return sorted;
  }

  private static Holding sum(Holding a, Holding b) {
    return (a.bytes() >= b.bytes() ? a : b)
        .with(a.bytes() + b.bytes(), a.count() + b.count(), a.estimated() || b.estimated());
  }
}
