package io.memtrace.analyzer.fleet;

import static java.util.stream.Collectors.toSet;

import io.memtrace.analyzer.why.Basis;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One holder across the fleet.
 *
 * @param largest its finding in the process where it is largest, which is {@code largestIn}
 * @param processes how many have it
 * @param size in those that have it
 * @param basis the least certain of its findings'
 * @param leakingIn in how many processes it rises as a leak does
 * @param bytesPerSecond the median of its rates there
 * @param sharedLeak whether that is more than half of those whose recordings could show it
 */
public record FleetHolder(
    FindingSummary largest,
    String largestIn,
    int processes,
    Spread size,
    long total,
    Basis basis,
    int leakingIn,
    @Nullable Long bytesPerSecond,
    boolean sharedLeak) {
  private record Share(ProcessSummary process, FindingSummary finding) {}

  public HolderId id() {
    return largest.holder();
  }

  /** A phrase that names it, without the counts of any one process. */
  public String what() {
    HolderId id = id();
    return switch (id.cause()) {
      case THREADS ->
          "thread stacks"
              + (id.name() == null ? "" : " of " + id.name())
              + (id.site() == null ? "" : ", started at " + id.site());
      case METASPACE ->
          id.name() == null
              ? largest.what()
              : "metaspace of class loaders of the class " + id.name();
      default -> largest.what();
    };
  }

  /** The one that holds most in all comes first. {@code alike} sorts them by their way recorded. */
  static List<FleetHolder> of(
      List<ProcessSummary> processes, Map<List<Boolean>, List<ProcessSummary>> alike) {
    Map<HolderId, List<Share>> shares = new LinkedHashMap<>();
    for (ProcessSummary process : processes) {
      for (FindingSummary finding : process.findings()) {
        shares
            .computeIfAbsent(finding.holder(), unused -> new ArrayList<>())
            .add(new Share(process, finding));
      }
    }
    return shares.values().stream()
        .map(own -> ofShares(own, alike))
        .sorted(Comparator.comparingLong(FleetHolder::total).reversed())
        .toList();
  }

  private static FleetHolder ofShares(
      List<Share> shares, Map<List<Boolean>, List<ProcessSummary>> alike) {
    List<FindingSummary> findings = shares.stream().map(Share::finding).toList();
    Share largest =
        shares.stream().max(Comparator.comparingLong(each -> each.finding.now())).orElseThrow();
    List<FindingSummary> leaks = findings.stream().filter(FindingSummary::leaks).toList();
    List<Double> rates =
        leaks.stream().map(FindingSummary::bytesPerSecond).filter(Objects::nonNull).toList();
    Set<List<Boolean>> ways =
        shares.stream().map(each -> each.process.wayRecorded()).collect(toSet());
    int couldShow = ways.stream().mapToInt(way -> alike.getOrDefault(way, List.of()).size()).sum();
    return new FleetHolder(
        largest.finding,
        largest.process.source(),
        shares.size(),
        Spread.of(findings.stream().mapToLong(FindingSummary::now)),
        findings.stream().mapToLong(FindingSummary::now).sum(),
        findings.stream().map(FindingSummary::basis).max(Comparator.naturalOrder()).orElseThrow(),
        leaks.size(),
        rates.isEmpty() ? null : Spread.median(rates.stream().mapToLong(Math::round)),
        leaks.size() > Math.max(1, couldShow / 2));
  }
}
