package io.memtrace.agent.resident;

import static io.memtrace.agent.resident.Breakdown.UNKNOWN;

import io.memtrace.agent.resident.Breakdown.FileBytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each region of one map its kind. */
final class Classifier {
  /** ZGC keeps its heap in a file in memory, and before JDK 23 can map that three times. */
  private static final String ZGC_HEAP = "/memfd:java_heap";

  private final List<Region> regions;
  private final Claims claims;
  private final Pages pages;
  private final Shapes shapes;
  private final Map<String, FileBytes> trackedFiles = new HashMap<>();
  private int nextTracked;
  private long heap;
  private long heapCountedAgain;
  private long stacks;
  private long code;
  private long arenas;
  private long files;

  /** Metaspace, large blocks from malloc and the collector's tables all look alike. */
  private long anonymous;

  private Classifier(List<Region> regions, Claims claims, Pages pages) {
    this.regions = regions;
    this.claims = claims;
    this.pages = pages;
    this.shapes = new Shapes(regions, claims.stackSize());
  }

  static Breakdown classify(List<Region> regions, Claims claims, Pages pages) {
    return new Classifier(regions, claims, pages).classifyAll();
  }

  private Breakdown classifyAll() {
    long resident = 0;
    for (int index = 0; index < regions.size(); index++) {
      resident += regions.get(index).resident();
      classify(index);
    }
    long rest = Math.max(0, anonymous - claims.nativeMappings());
    long metaspace = Math.min(claims.metaspace(), rest);
    rest -= Math.max(0, metaspace);
    boolean knowsMalloc = claims.mallocInArenas() != UNKNOWN;
    long inArenas = Math.min(claims.mallocInArenas(), arenas);
    return new Breakdown(
        resident,
        heap == 0 ? UNKNOWN : heap,
        heapCountedAgain,
        stacks,
        metaspace,
        code,
        knowsMalloc ? inArenas + Math.min(claims.mallocMapped(), rest) : UNKNOWN,
        knowsMalloc ? arenas - inArenas : UNKNOWN,
        files,
        trackedFiles);
  }

  private void classify(int index) {
    Region region = regions.get(index);
    if (region.name().startsWith(ZGC_HEAP)) {
      heap += region.resident();
      heapCountedAgain += region.resident() - region.proportional();
    } else if (overlap(region, claims.heap()) > 0) {
      long part = residentIn(region, claims.heap());
      heap += part;
      anonymous += region.resident() - part;
    } else if (region.isFile()) {
      files += region.resident();
      track(region);
    } else if (shapes.stackEnd(index) > region.start()) {
      long part = residentIn(region, new Range(region.start(), shapes.stackEnd(index)));
      stacks += part;
      anonymous += region.resident() - part;
    } else if (shapes.isArena(index)) {
      arenas += region.resident();
    } else if (region.isAnonymous() && region.has(Region.EXECUTABLE)) {
      code += region.resident();
    } else if (region.isAnonymous()) {
      anonymous += region.resident();
    }
  }

  /** One region may be several mappings of a file, and one mapping may be several regions. */
  private void track(Region region) {
    List<Range> tracked = claims.trackedFiles();
    while (nextTracked < tracked.size() && tracked.get(nextTracked).end() <= region.start()) {
      nextTracked++;
    }
    long mapped = 0;
    for (int i = nextTracked; i < tracked.size() && tracked.get(i).start() < region.end(); i++) {
      mapped = Math.min(region.size(), mapped + overlap(region, tracked.get(i)));
    }
    if (mapped > 0) {
      long resident = Pages.EVEN.residentBetween(region, region.start(), region.start() + mapped);
      trackedFiles.merge(region.name(), new FileBytes(mapped, resident), FileBytes::plus);
    }
  }

  private long residentIn(Region region, Range range) {
    return region.resident() == 0 || overlap(region, range) == region.size()
        ? region.resident()
        : pages.residentBetween(
            region, Math.max(region.start(), range.start()), Math.min(region.end(), range.end()));
  }

  private static long overlap(Region region, Range range) {
    return Math.max(
        0, Math.min(region.end(), range.end()) - Math.max(region.start(), range.start()));
  }
}
