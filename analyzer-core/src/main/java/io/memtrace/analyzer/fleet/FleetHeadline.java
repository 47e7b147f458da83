package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.fleet.Replica.Verdict;
import io.memtrace.analyzer.model.Ending;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.words.Units;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sentences with which a fleet's summary opens. */
record FleetHeadline(Fleet fleet) {
  @Override
  public String toString() {
    return Stream.of(size(), outliers(), leaks(), growing(), endings())
        .filter(sentence -> !sentence.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private String size() {
    int all = fleet.replicas().size();
    Spread resident = fleet.resident();
    if (resident == null) {
      return processes(all) + ", whose resident size was not recorded.";
    }
    return all == 1
        ? "1 process, with a resident size of " + Units.size(resident.median()) + "."
        : "%s, with resident sizes from %s to %s and a median of %s."
            .formatted(
                processes(all),
                Units.size(resident.lowest()),
                Units.size(resident.highest()),
                Units.size(resident.median()));
  }

  private String outliers() {
    long odd = count(each -> each.verdict() == Verdict.OUTLIER);
    if (odd > 0) {
      return odd == 1 ? "One is an outlier." : Units.count(odd) + " are outliers.";
    }
    boolean compared =
        fleet.replicas().stream()
            .collect(Collectors.groupingBy(each -> each.process().wayRecorded()))
            .values()
            .stream()
            .anyMatch(alike -> alike.size() >= OutlierRule.FEWEST_PROCESSES);
    return compared
        ? "None is an outlier."
        : "Finding an outlier takes three that were recorded the same way.";
  }

  private String leaks() {
    boolean isShort =
        2 * count(each -> each.process().recordedNanos() < Explanation.SHORT_NANOS)
            > fleet.replicas().size();
    if (fleet.holders().stream().anyMatch(FleetHolder::sharedLeak)) {
      return "The same memory grows steadily in most, as in a shared leak"
          + (isShort ? " or in a cache that is still filling." : ".");
    }
    if (fleet.replicas().size() == 1) {
      return "";
    }
    if (fleet.resident() == null) {
      return "No shared leak shows, but one may lie in memory that was not recorded.";
    }
    return isShort
        ? "No shared leak shows, but most recordings are too short to rule one out."
        : "There is no sign of a shared leak.";
  }

  private String growing() {
    long growing = count(each -> each.verdict() == Verdict.GROWING);
    return growing == 0
        ? ""
        : processes(growing)
            + (fleet.outliers().isEmpty() ? "" : " beside the outliers")
            + (growing == 1
                ? " has steady growth of its own."
                : " have steady growth of their own.");
  }

  private String endings() {
    long killed = count(each -> each.process().ended() == Ending.ABRUPTLY);
    return killed == 0
        ? ""
        : Units.count(killed, "recording")
            + (killed == 1 ? " stops" : " stop")
            + " abruptly, as after a kill.";
  }

  private long count(Predicate<Replica> test) {
    return fleet.replicas().stream().filter(test).count();
  }

  private static String processes(long count) {
    return Units.count(count) + (count == 1 ? " process" : " processes");
  }
}
