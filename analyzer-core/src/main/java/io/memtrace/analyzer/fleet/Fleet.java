package io.memtrace.analyzer.fleet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.fleet.Replica.Verdict;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.words.Units;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What holds memory across many processes, and which of them are odd.
 *
 * @param replicas in order of their source; never empty
 * @param resident of the last readings; null if no process has one
 * @param outliers the furthest above the median first. A process may be in several
 */
public record Fleet(
    List<Replica> replicas,
    @Nullable Spread resident,
    List<FleetHolder> holders,
    List<Outlier> outliers,
    List<Skipped> skipped) {
  /** It fails if there is no process. */
  public static Fleet of(Summaries all) {
    List<ProcessSummary> processes = all.processes();
    if (processes.isEmpty()) {
      throw nothingUsable(all.skipped());
    }
    Map<WayRecorded, List<ProcessSummary>> alike =
        processes.stream().collect(groupingBy(ProcessSummary::wayRecorded));
    List<Outlier> outliers =
        alike.values().stream()
            .flatMap(each -> OutlierRule.among(each).stream())
            .sorted(
                Comparator.comparingLong(Outlier::excess)
                    .reversed()
                    .thenComparing(Outlier::process, ProcessSummary.ORDER))
            .toList();
    List<FleetHolder> holders = FleetHolder.of(processes, alike);
    Map<ProcessSummary, FindingSummary> odd = new HashMap<>();
    outliers.forEach(outlier -> odd.putIfAbsent(outlier.process(), outlier.finding()));
    Set<HolderId> shared =
        holders.stream().filter(FleetHolder::sharedLeak).map(FleetHolder::id).collect(toSet());
    List<Replica> replicas =
        processes.stream()
            .map(
                each ->
                    odd.containsKey(each)
                        ? new Replica(each, Verdict.OUTLIER, odd.get(each))
                        : judge(each, shared, alike.getOrDefault(each.wayRecorded(), List.of())))
            .toList();
    return new Fleet(replicas, resident(processes), holders, outliers, all.skipped());
  }

  /** A few sentences: the spread of resident size, the outliers and the leaks. */
  public String headline() {
    return new FleetHeadline(this).toString();
  }

  private static Replica judge(
      ProcessSummary process, Set<HolderId> shared, List<ProcessSummary> alike) {
    Optional<FindingSummary> leak =
        process.findings().stream()
            .filter(FindingSummary::leaks)
            .min(Comparator.comparing(each -> shared.contains(each.holder())));
    if (leak.isPresent()) {
      boolean isShared = shared.contains(leak.get().holder());
      return new Replica(process, isShared ? Verdict.SHARED_LEAK : Verdict.GROWING, leak.get());
    }
    return new Replica(
        process,
        alike.size() < OutlierRule.FEWEST_PROCESSES ? Verdict.NOT_COMPARED : Verdict.ORDINARY,
        null);
  }

  private static @Nullable Spread resident(List<ProcessSummary> processes) {
    List<Explanation.Resident> known =
        processes.stream().map(ProcessSummary::resident).filter(Objects::nonNull).toList();
    return known.isEmpty() ? null : Spread.of(known.stream().mapToLong(Explanation.Resident::last));
  }

  private static DataException nothingUsable(List<Skipped> skipped) {
    if (skipped.isEmpty()) {
      return new DataException("no file was found. Name recordings, or a folder that has some");
    }
    String first = skipped.get(0).source() + ": " + skipped.get(0).reason();
    return new DataException(
        skipped.size() == 1
            ? first
            : "none of " + Units.count(skipped.size(), "file") + " can be used. " + first);
  }
}
