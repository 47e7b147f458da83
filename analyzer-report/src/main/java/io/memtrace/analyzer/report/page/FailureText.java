package io.memtrace.analyzer.report.page;

import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Times;
import io.memtrace.analyzer.words.Units;
import java.util.List;
import java.util.stream.Collectors;

/** Failed allocations in words, with who held the space at that moment. */
public final class FailureText {
  private static final int HOLDERS_IN_A_LINE = 3;

  private FailureText() {}

  /** A table of holders for the first and the last failure, or for all that were kept. */
  public static void print(ProcessFigures process, boolean all, Page page) {
    List<FailedAllocation> shown = all ? process.failedAllocations() : firstAndLast(process);
    shown.forEach(failed -> print(failed, page));
    if (!shown.isEmpty() && shown.size() < process.failures()) {
      String total = Units.count(process.failures(), "failure");
      page.note("These are " + shown.size() + " of " + total + ", with the first and the last.");
    }
  }

  /** A line each for the first and the last failure. */
  static List<String> lines(ProcessFigures process) {
    return firstAndLast(process).stream().map(FailureText::line).toList();
  }

  private static void print(FailedAllocation failed, Page page) {
    page.heading(headline(failed));
    if (failed.holders().isEmpty()) {
      page.paragraph("Nothing that was reported was held there.");
      return;
    }
    new Table<FailedAllocation.Holder>("Held then by", holder -> Text.path(holder.path()))
        .keepingEnd()
        .column("Live", 2, holder -> Units.size(holder.live()))
        .column(
            "Of " + Units.size(failed.live()),
            1,
            holder -> Units.percent(holder.live(), failed.live()))
        .print(failed.holders(), page);
  }

  private static String line(FailedAllocation failed) {
    String holders =
        failed.holders().stream()
            .limit(HOLDERS_IN_A_LINE)
            .map(holder -> Text.path(holder.path()) + " " + Units.size(holder.live()))
            .collect(Collectors.joining(", "));
    return headline(failed)
        + ". Held then: "
        + Units.size(failed.live())
        + (holders.isEmpty() ? "" : ", most by " + holders);
  }

  private static String headline(FailedAllocation failed) {
    return "Failed to allocate %s in %s, in %s, at %s"
        .formatted(
            Units.size(failed.bytes()),
            failed.space(),
            Text.path(failed.path()),
            Times.iso(failed.time()));
  }

  private static List<FailedAllocation> firstAndLast(ProcessFigures process) {
    List<FailedAllocation> kept = process.failedAllocations();
    return kept.size() <= 2 ? kept : List.of(kept.get(0), kept.get(kept.size() - 1));
  }
}
