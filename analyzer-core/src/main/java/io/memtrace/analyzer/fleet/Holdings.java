package io.memtrace.analyzer.fleet;

import static java.util.stream.Collectors.groupingBy;

import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.why.Cause;
import java.util.List;
import java.util.Map;

/** A process's findings, to be looked up by a holder {@link HolderId#withoutLines}. */
record Holdings(ProcessSummary process, Map<HolderId, List<FindingSummary>> byHolder) {
  static Holdings of(ProcessSummary process) {
    return new Holdings(
        process,
        process.findings().stream().collect(groupingBy(each -> each.holder().withoutLines())));
  }

  long now(HolderId holder) {
    return findings(holder).stream().mapToLong(FindingSummary::now).sum();
  }

  long grew(HolderId holder) {
    return findings(holder).stream().mapToLong(FindingSummary::grew).sum();
  }

  /** Whether the holder is there, and is known not to keep growing. */
  boolean isLevel(HolderId holder) {
    return byHolder.containsKey(holder)
        && findings(holder).stream()
            .allMatch(each -> each.trend() == Trend.FILLED || each.trend() == Trend.BOUNDED);
  }

  /** The bytes that have this cause, or that a recording with other settings might give it. */
  long mayBe(Cause cause) {
    return process.findings().stream()
        .filter(
            each ->
                isRest(cause) || isRest(each.holder().cause()) || each.holder().cause() == cause)
        .mapToLong(FindingSummary::now)
        .sum();
  }

  /** These two take in whatever a recording cannot attribute. */
  private static boolean isRest(Cause cause) {
    return cause == Cause.UNEXPLAINED || cause == Cause.JVM_OTHER;
  }

  private List<FindingSummary> findings(HolderId holder) {
    return byHolder.getOrDefault(holder, List.of());
  }
}
