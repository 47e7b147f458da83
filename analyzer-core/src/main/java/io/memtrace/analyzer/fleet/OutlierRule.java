package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds the outliers among processes that were recorded the same way. */
public final class OutlierRule {
  /** Of two processes, neither is the odd one. */
  static final int FEWEST_PROCESSES = 3;

  private static final int FACTOR = 3;
  private static final long LEAST_EXCESS = Explanation.LARGE_BYTES;

  /** Median absolute deviations. In a normal distribution, six are four standard deviations. */
  private static final int DEVIATIONS = 6;

  private static final int MOST_PEERS = 50;

  public static final String IN_WORDS =
      "An outlier has at least %s times a holder's median, at least %s MiB more, and more than the others' scatter or its own age explains."
          .formatted(FACTOR, LEAST_EXCESS >> 20);

  /** Youngest first. */
  private final List<Holdings> fleet;

  private final Map<HolderId, Long> medians = new HashMap<>();

  private OutlierRule(List<ProcessSummary> alike) {
    fleet =
        alike.stream()
            .sorted(Comparator.comparingLong(ProcessSummary::ageNanos))
            .map(Holdings::of)
            .toList();
  }

  static List<Outlier> among(List<ProcessSummary> alike) {
    List<Outlier> found = new ArrayList<>();
    OutlierRule rule = new OutlierRule(alike);
    for (int i = 0; alike.size() >= FEWEST_PROCESSES && i < alike.size(); i++) {
      for (FindingSummary finding : rule.fleet.get(i).process().findings()) {
        rule.test(i, finding).ifPresent(found::add);
      }
    }
    return found;
  }

  private Optional<Outlier> test(int index, FindingSummary finding) {
    if (finding.now() < LEAST_EXCESS) {
      return Optional.empty();
    }
    long median =
        medians.computeIfAbsent(
            finding.holder().withoutLines(),
            holder -> Spread.median(fleet.stream().mapToLong(each -> each.now(holder))));
    if (!isFarAbove(finding.now(), median)) {
      return Optional.empty();
    }
    Holdings own = fleet.get(index);
    List<Holdings> peers = nearestInAge(index);
    long[] atAge = peers.stream().mapToLong(peer -> atAge(peer, own.process(), finding)).toArray();
    long usual = Spread.median(LongStream.of(atAge));
    long deviation = Spread.median(LongStream.of(atAge).map(each -> Math.abs(each - usual)));
    Cause cause = finding.holder().cause();
    // The peers may have the same bytes under another name, as without NMT or with sites=off.
    long underAnyName =
        own.mayBe(cause) - Spread.median(peers.stream().mapToLong(peer -> peer.mayBe(cause)));
    return isFarAbove(finding.now(), usual)
            && (finding.now() - usual) / DEVIATIONS > deviation
            && underAnyName >= (finding.now() - Math.max(median, usual)) / 2
        ? Optional.of(new Outlier(own.process(), finding, median, usual))
        : Optional.empty();
  }

  private static boolean isFarAbove(long bytes, long median) {
    return bytes / FACTOR >= median && bytes - median >= LEAST_EXCESS;
  }

  private List<Holdings> nearestInAge(int index) {
    long age = fleet.get(index).process().ageNanos();
    return IntStream.range(
            Math.max(0, index - MOST_PEERS), Math.min(fleet.size(), index + MOST_PEERS + 1))
        .filter(other -> other != index)
        .mapToObj(fleet::get)
        .sorted(Comparator.comparingLong(peer -> Math.abs(peer.process().ageNanos() - age)))
        .limit(MOST_PEERS)
        .toList();
  }

  /**
   * The most that a peer may hold when it is as old as the process. It goes on at the faster of two
   * rates, that of its life and that of its recording, which differ if JFR dropped old chunks.
   */
  private static long atAge(Holdings peer, ProcessSummary process, FindingSummary finding) {
    HolderId holder = finding.holder().withoutLines();
    ProcessSummary younger = peer.process();
    // An agent that was loaded late has counted for less time than its JVM has run.
    ToLongFunction<ProcessSummary> age =
        holder.space() == null ? ProcessSummary::ageNanos : ProcessSummary::trackedNanos;
    long ahead = age.applyAsLong(process) - age.applyAsLong(younger);
    if (ahead <= 0 || (finding.trend() == Trend.GROWING && hasSettled(peer, holder, process))) {
      return peer.now(holder);
    }
    // Below this size a holder has no finding, so the peer may have nearly that much.
    double held = Math.max(peer.now(holder), Finding.LEAST_BYTES);
    double perNano =
        Math.max(
            held / Math.max(1, age.applyAsLong(younger)),
            (double) peer.grew(holder) / Math.max(1, younger.recordedNanos()));
    return peer.now(holder) + (long) Math.min(perNano * ahead, Long.MAX_VALUE / 2.0);
  }

  /** Only a recording of about the same length would have shown the process's growth. */
  private static boolean hasSettled(Holdings peer, HolderId holder, ProcessSummary process) {
    return peer.process().recordedNanos()
            >= Math.max(Explanation.SHORT_NANOS, process.recordedNanos() / 2)
        && peer.isLevel(holder);
  }
}
