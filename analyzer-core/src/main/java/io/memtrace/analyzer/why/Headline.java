package io.memtrace.analyzer.why;

import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.model.Ending;
import io.memtrace.analyzer.words.Units;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sentences with which an answer opens. */
record Headline(Explanation answer) {
  @Override
  public String toString() {
    return Stream.of(size(), ending(), verdict(), forecast())
        .filter(sentence -> !sentence.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private String size() {
    Explanation.Resident resident = answer.resident();
    String time = Units.duration(answer.span().nanos());
    long limit = answer.limit().orElse(0);
    if (resident == null) {
      return "This recording of "
          + time
          + " does not have the resident size."
          + (limit > 0 ? " The limit is " + Units.size(limit) + "." : "");
    }
    long change = resident.last() - resident.first();
    String last = Units.size(resident.last());
    String moved =
        Math.abs(change) < Math.max(Finding.LEAST_BYTES, resident.last() / 100)
            ? "stayed at " + last + " for " + time
            : "%s from %s to %s in %s"
                .formatted(change > 0 ? "grew" : "fell", Units.size(resident.first()), last, time);
    long highestEnd = Math.max(resident.first(), resident.last());
    return "Resident size "
        + moved
        + (limit > 0 ? ", " + Math.round(100.0 * resident.last() / limit) + "% of the limit." : ".")
        + (resident.peak() > 1.1 * highestEnd
            ? " Its peak was " + Units.size(resident.peak()) + "."
            : "");
  }

  private String ending() {
    return answer.ended() == Ending.ABRUPTLY
        ? "The recording stops abruptly, as after a kill."
        : "";
  }

  private String verdict() {
    List<Finding> grown = answer.findings().stream().filter(Finding::hasGrown).toList();
    if (answer.findings().isEmpty()) {
      return "It shows no holder of 1 MiB or more.";
    }
    boolean isShort = answer.span().nanos() < Explanation.SHORT_NANOS;
    Optional<Finding> rising = grown.stream().filter(each -> each.trend().rises()).findFirst();
    if (rising.isPresent()) {
      return steady(rising.get(), isShort);
    }
    if (grown.stream()
        .anyMatch(
            each -> isOpen(each) || (isShort && each.grew() >= 2 * Explanation.LARGE_BYTES))) {
      return isShort
          ? "The recording is too short to tell warm-up from a leak."
          : "The recording has too few readings to tell warm-up from a leak.";
    }
    if (answer.resident() == null) {
      return "Nothing large that it has grows steadily, but a leak may lie elsewhere.";
    }
    return isShort
        ? "Nothing large grows steadily, but the recording is too short to rule out a slow leak."
        : "Nothing large grows steadily, so there is no sign of a leak.";
  }

  /** Warm-up alone takes some MiB of each of the JVM's kinds of memory. */
  private static boolean isOpen(Finding finding) {
    return finding.trend() == Trend.UNDECIDED && finding.grew() >= Explanation.LARGE_BYTES / 2;
  }

  private static String steady(Finding finding, boolean isShort) {
    String grows =
        finding.growing() ? "Memory grows steadily" : "Memory grew while the program was busy";
    if (finding.maybeGarbage()) {
      return grows + ": a leak, or garbage that waits for the collector.";
    }
    if (!finding.cause().canLeak()) {
      return grows + ", though what grows most is kept for reuse and is not a leak.";
    }
    return grows
        + (isShort || !finding.growing()
            ? ", as in a leak or in a cache that is still filling."
            : ", as in a leak.");
  }

  private String forecast() {
    if (answer.nanosToLimit().isEmpty()) {
      return "";
    }
    String time = Units.duration(answer.nanosToLimit().getAsLong());
    return answer.ended() == Ending.ABRUPTLY || answer.ended() == Ending.NORMALLY
        ? "At that rate it would have reached the limit " + time + " later."
        : "At that rate it reaches the limit in " + time + ".";
  }
}
