package io.memtrace.agent.testing;

import io.memtrace.internal.snapshot.Holding;
import io.memtrace.internal.snapshot.PathReading;
import io.memtrace.internal.snapshot.PathReading.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a test did with memory, without the one-time set-up that it happened to cause. */
public final class Findings {
  /**
   * One stack's part.
   *
   * @param frames innermost first; none if the stack is not known
   */
  public record Memory(
      String space,
      @Nullable String site,
      List<String> frames,
      @Nullable String library,
      @Nullable String lastSeen,
      long bytes,
      long count) {}

  private final List<PathReading> changes;
  private final List<Site> sites = new ArrayList<>();

  Findings(List<PathReading> changes) {
    this.changes = changes;
    changes.forEach(change -> sites.addAll(change.sites()));
  }

  /** What is still live. */
  public List<Memory> held() {
    return leaksAmong(sites).stream()
        .map(site -> memory(site, site.held().bytes(), Math.max(1, site.held().count())))
        .toList();
  }

  /** What was allocated, whether or not it has been freed. */
  public List<Memory> allocated() {
    return sites.stream()
        .filter(site -> site.allocations() > 0 && !SetUp.isCauseOf(site))
        .filter(site -> !SetUp.mayBeBootClassLoading(site, site.allocatedBytes()))
        .map(site -> memory(site, site.allocatedBytes(), site.allocations()))
        .toList();
  }

  /** Directions are numbered as in a recording. */
  public long copies(int direction) {
    return sum(change -> change.copies().get(2 * direction));
  }

  public long copiedBytes(int direction) {
    return sum(change -> change.copies().get(2 * direction + 1));
  }

  static List<Site> leaksAmong(List<Site> sites) {
    List<Site> live = new ArrayList<>(sites);
    live.removeIf(site -> site.held().bytes() <= 0 || SetUp.isCauseOf(site) || SetUp.isPool(site));
    live.removeIf(site -> SetUp.mayBeBootClassLoading(site, site.held().bytes()));
    if (live.stream().noneMatch(SetUp::isInflater)) {
      live.removeIf(SetUp::isInflaterWindow);
    }
    return live;
  }

  private long sum(ToLongFunction<PathReading> figure) {
    return changes.stream().mapToLong(figure).sum();
  }

  private static Memory memory(Site site, long bytes, long count) {
    Holding held = site.held();
    return new Memory(
        site.space(), held.site(), held.frames(), held.library(), held.lastSeenAt(), bytes, count);
  }
}
