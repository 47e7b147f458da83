package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.leaks.Holder;
import io.memtrace.analyzer.leaks.Leaks;
import io.memtrace.analyzer.leaks.Movement;
import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import io.memtrace.analyzer.why.Basis;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Finding;
import io.memtrace.analyzer.why.Size;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The findings on what memtrace tracked: one for each large holder, and one for a space's rest. */
final class HolderFindings {
  private static final int MOST_HOLDERS = 100;

  /** In a short recording, a library's buffers can fill steadily by less than this. */
  private static final long WARM_UP_BYTES = 8 << 20;

  private final ProcessFigures process;
  private final SpaceLevels levels;
  private final HeapUse heap;
  private final Map<HolderKey, HolderGroup> groups = new LinkedHashMap<>();

  HolderFindings(Leaks leaks, SpaceLevels levels, HeapUse heap) {
    this.process = leaks.process();
    this.levels = levels;
    this.heap = heap;
    boolean agent = process.fidelity().hasAgent();
    Map<List<Object>, HolderGroup> withoutStack = new HashMap<>();
    for (SiteFigures each : process.sites()) {
      HolderGroup group =
          groups.computeIfAbsent(HolderKey.of(each.site(), agent), HolderGroup::new);
      group.sites.add(each);
      if (each.site().stack().isEmpty()) {
        withoutStack.put(List.of(each.node(), each.site().space()), group);
      }
    }
    for (Holder holder : leaks.holders()) {
      Site site = holder.site();
      HolderGroup group =
          site != null
              ? groups.get(HolderKey.of(site, agent))
              : withoutStack.get(List.of(holder.path(), holder.space()));
      if (group != null) {
        group.holders.add(holder);
      }
    }
    List.of("pool:netty", "pool:arrow").forEach(this::deductBuffers);
  }

  /** {@code residentIn} bounds the resident part of a space. */
  List<Finding> list(ToLongFunction<String> residentIn) {
    List<HolderGroup> all = new ArrayList<>(groups.values());
    all.sort(
        Comparator.comparingLong(
                (HolderGroup each) -> Math.max(Finding.LEAST_BYTES - 1, each.grew()))
            .thenComparingLong(HolderGroup::now)
            .reversed());
    List<HolderGroup> listed = new ArrayList<>();
    Map<HolderKey, HolderGroup> rests = new LinkedHashMap<>();
    for (HolderGroup group : all) {
      if (group.key.cause() == Cause.POOL_IDLE
          || (listed.size() < MOST_HOLDERS && group.now() >= Finding.LEAST_BYTES)) {
        listed.add(group);
      } else {
        rests.computeIfAbsent(group.key.anonymous(), HolderGroup::new).absorb(group);
      }
    }
    listed.addAll(rests.values());
    return listed.stream().map(group -> finding(group, residentIn)).toList();
  }

  /** A pool's buffers lie in the chunks that bear its mark or, lacking those, in unsited memory. */
  private void deductBuffers(String pool) {
    HolderGroup marked = groups.get(HolderKey.ofPool(pool));
    HolderGroup chunks = marked != null ? marked : largestWithoutSite();
    if (chunks == null) {
      return;
    }
    for (HolderGroup group : groups.values()) {
      if (group.key.cause() == Cause.POOL_BUFFERS && group.key.space().equals(pool)) {
        chunks.deduct(group.sum(SiteFigures::initial), group.sum(SiteFigures::live));
      }
    }
  }

  private @Nullable HolderGroup largestWithoutSite() {
    return groups.values().stream()
        .filter(group -> group.key.cause() == Cause.DIRECT && group.key.site() == null)
        .max(Comparator.comparingLong(HolderGroup::now))
        .orElse(null);
  }

  private Finding finding(HolderGroup group, ToLongFunction<String> residentIn) {
    String space = group.key.space();
    Series level = levels.live(space);
    Basis basis = group.isEstimated() ? Basis.SAMPLED : Basis.ASKED;
    Size size =
        new Size(group.grew(), group.now(), basis, movement(group, level))
            .withResidentAtMost(Math.min(residentIn.applyAsLong(space), inChunks(group)));
    boolean uncollected = size.grew() >= Finding.LEAST_BYTES && heap.isUncollected(level);
    return new HolderWords(group, process).finding(size, uncollected);
  }

  /** A Netty buffer that was never released still counts after the collector has freed it. */
  private long inChunks(HolderGroup buffers) {
    HolderGroup chunks = groups.get(HolderKey.ofPool(buffers.key.space()));
    return chunks == null || !buffers.key.space().equals("pool:netty")
        ? Long.MAX_VALUE
        : chunks.sum(SiteFigures::live);
  }

  private Movement movement(HolderGroup group, Series space) {
    Movement own = group.movement();
    // A leak that is spread over many stacks may show in none of them.
    if (own.bytesPerSecond().isEmpty()
        && group.key.cause() != Cause.POOL_IDLE
        && group.grew() > 0.9 * space.growth()
        && group.holders.size() > 1
        && space.movement().trend() == Trend.GROWING) {
      own = space.movement();
    }
    boolean isShort = process.span().nanos() < Explanation.SHORT_NANOS;
    return own.bytesPerSecond().isPresent() && isShort && group.grew() < WARM_UP_BYTES
        ? Movement.UNDECIDED
        : own;
  }
}
