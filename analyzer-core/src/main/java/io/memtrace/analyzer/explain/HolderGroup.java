package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.leaks.Holder;
import io.memtrace.analyzer.leaks.Movement;
import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.result.SiteFigures;
import io.memtrace.analyzer.why.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The stacks and paths that make up one finding on tracked memory. */
final class HolderGroup {
  /** A caller or a path is named only if this share of the bytes has it. */
  private static final double NEARLY_ALL = 0.9;

  final HolderKey key;
  final List<SiteFigures> sites = new ArrayList<>();
  final List<Holder> holders = new ArrayList<>();

  /** Bytes that other findings have: a pool's buffers lie inside its chunks. */
  private long deductedAtFirst;

  private long deductedNow;

  /** Worked out once the group is complete. */
  private @Nullable Boolean grown;

  HolderGroup(HolderKey key) {
    this.key = key;
  }

  void absorb(HolderGroup other) {
    sites.addAll(other.sites);
    holders.addAll(other.holders);
    deduct(other.deductedAtFirst, other.deductedNow);
  }

  void deduct(long atFirst, long now) {
    deductedAtFirst += atFirst;
    deductedNow += now;
  }

  long now() {
    return Math.max(0, sum(SiteFigures::live) - deductedNow);
  }

  long grew() {
    return now() - Math.max(0, sum(SiteFigures::initial) - deductedAtFirst);
  }

  long sum(ToLongFunction<SiteFigures> figure) {
    return sites.stream().mapToLong(figure).sum();
  }

  boolean isEstimated() {
    return sum(each -> each.estimated() ? each.live() : 0) > 0;
  }

  Site largest() {
    return sites.stream().max(Comparator.comparingLong(this::weight)).orElseThrow().site();
  }

  /** The largest stack, without the outer frames in which the others differ from it. */
  List<String> sharedStack() {
    Site largest = largest();
    List<String> frames = largest.stack().frames();
    int site = largest.own().indexIn(frames);
    if (key.site() == null || site < 0) {
      return isNearlyAll(each -> each.stack().equals(largest.stack())) ? frames : List.of();
    }
    long[] sharing = new long[site + 1];
    for (SiteFigures each : sites) {
      List<String> theirs = each.site().stack().frames();
      int shift = largest.own().indexIn(theirs) - site;
      for (int i = site - 1;
          i >= 0 && i + shift >= 0 && theirs.get(i + shift).equals(frames.get(i));
          i--) {
        sharing[i] += weight(each);
      }
    }
    int outermost = site;
    long needed = Math.round(NEARLY_ALL * sum(this::weight));
    while (outermost > 0 && sharing[outermost - 1] >= needed) {
      outermost--;
    }
    return frames.subList(outermost, frames.size());
  }

  @Nullable ScopePath sharedPath() {
    ScopePath path = largest().path();
    return isNearlyAll(each -> each.path().equals(path)) ? path : null;
  }

  boolean isNearlyAll(Predicate<Site> test) {
    return sum(each -> test.test(each.site()) ? weight(each) : 0) >= NEARLY_ALL * sum(this::weight);
  }

  /** The library that the sites name or, failing that, that the totals prove. */
  @Nullable String library() {
    return key.library() != null || holders.size() != 1 ? key.library() : holders.get(0).library();
  }

  /** It rises steadily if the holders that do so bring most of its growth. */
  Movement movement() {
    List<Holder> rising = holders.stream().filter(each -> each.trend().rises()).toList();
    long growth = sum(each -> each.live() - each.initial());
    boolean rises =
        2 * rising.stream().mapToLong(HolderGroup::change).sum() > growth && 2 * grew() > growth;
    Trend trend =
        holders.stream()
            .filter(each -> rises == each.trend().rises())
            .max(Comparator.comparingLong(HolderGroup::change))
            .map(Holder::trend)
            .orElse(holders.isEmpty() ? Trend.UNDECIDED : Trend.BOUNDED);
    double rate = rising.stream().mapToDouble(each -> each.bytesPerSecond().orElse(0)).sum();
    return new Movement(trend, rises ? OptionalDouble.of(rate) : OptionalDouble.empty());
  }

  private static long change(Holder holder) {
    return holder.change().orElse(holder.live());
  }

  /** A finding that grew is about its growth. */
  private long weight(SiteFigures site) {
    return byGrowth() ? Math.max(0, site.live() - site.initial()) : site.live();
  }

  private boolean byGrowth() {
    if (grown == null) {
      grown = grew() >= Finding.LEAST_BYTES;
    }
    return grown;
  }
}
