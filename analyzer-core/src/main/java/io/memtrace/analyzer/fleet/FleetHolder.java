package io.memtrace.analyzer.fleet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.memtrace.analyzer.why.Basis;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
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
 * @param sharedLeak whether it does so, on any line of its method, in most that could show it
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
  /** A process may have two findings of one holder, such as its rest and its part with no site. */
  private record Share(ProcessSummary process, List<FindingSummary> findings) {
    long now() {
      return findings.stream().mapToLong(FindingSummary::now).sum();
    }

    boolean leaks() {
      return findings.stream().anyMatch(FindingSummary::leaks);
    }
  }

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
      List<ProcessSummary> processes, Map<WayRecorded, List<ProcessSummary>> alike) {
    Set<HolderId> sharedLeaks =
        shares(processes, HolderId::withoutLines).entrySet().stream()
            .filter(holder -> leaksInMost(holder.getValue(), alike))
            .map(Map.Entry::getKey)
            .collect(toSet());
    return shares(processes, id -> id).entrySet().stream()
        .map(
            holder ->
                ofShares(holder.getValue(), sharedLeaks.contains(holder.getKey().withoutLines())))
        .sorted(Comparator.comparingLong(FleetHolder::total).reversed())
        .toList();
  }

  private static Map<HolderId, List<Share>> shares(
      List<ProcessSummary> processes, UnaryOperator<HolderId> key) {
    Map<HolderId, List<Share>> shares = new LinkedHashMap<>();
    for (ProcessSummary process : processes) {
      process.findings().stream()
          .collect(groupingBy(each -> key.apply(each.holder()), LinkedHashMap::new, toList()))
          .forEach(
              (id, own) ->
                  shares
                      .computeIfAbsent(id, unused -> new ArrayList<>())
                      .add(new Share(process, own)));
    }
    return shares;
  }

  private static boolean leaksInMost(
      List<Share> shares, Map<WayRecorded, List<ProcessSummary>> alike) {
    int couldShow =
        shares.stream()
            .map(each -> each.process.wayRecorded())
            .distinct()
            .mapToInt(way -> alike.getOrDefault(way, List.of()).size())
            .sum();
    return shares.stream().filter(Share::leaks).count() > Math.max(1, couldShow / 2);
  }

  private static FleetHolder ofShares(List<Share> shares, boolean leaksInMost) {
    List<FindingSummary> findings =
        shares.stream().flatMap(each -> each.findings.stream()).toList();
    Share largest = shares.stream().max(Comparator.comparingLong(Share::now)).orElseThrow();
    int leakingIn = (int) shares.stream().filter(Share::leaks).count();
    List<Double> rates =
        findings.stream()
            .filter(FindingSummary::leaks)
            .map(FindingSummary::bytesPerSecond)
            .filter(Objects::nonNull)
            .toList();
    return new FleetHolder(
        largest.findings.get(0),
        largest.process.source(),
        shares.size(),
        Spread.of(shares.stream().mapToLong(Share::now)),
        shares.stream().mapToLong(Share::now).sum(),
        findings.stream().map(FindingSummary::basis).max(Comparator.naturalOrder()).orElseThrow(),
        leakingIn,
        rates.isEmpty() ? null : Spread.median(rates.stream().mapToLong(Math::round)),
        leaksInMost && leakingIn > 0);
  }
}
