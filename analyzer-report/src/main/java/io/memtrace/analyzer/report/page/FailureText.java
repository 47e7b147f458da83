package io.memtrace.analyzer.report.page;

import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteShare;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Times;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Failed allocations in words, with who held the space at that moment. */
public final class FailureText {
  private static final int HOLDERS_IN_A_LINE = 3;

  private static final int ROWS = 10;

  private record Row(String name, boolean hasSite, long live, boolean estimated) {
    String size() {
      return SiteText.size(live, estimated);
    }
  }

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
  public static List<String> lines(ProcessFigures process) {
    return firstAndLast(process).stream().map(FailureText::line).toList();
  }

  private static void print(FailedAllocation failed, Page page) {
    page.heading(headline(failed));
    if (failed.holders().isEmpty()) {
      page.paragraph("Nothing that was reported was held there.");
      return;
    }
    List<Row> rows = rows(failed);
    new Table<Row>("Held then by", Row::name)
        .keepingEndUnless(rows.stream().anyMatch(Row::hasSite))
        .column("Live", 2, Row::size)
        .column("Of " + Units.size(failed.live()), 1, row -> Units.percent(row.live, failed.live()))
        .print(rows, page);
    if (rows.stream().anyMatch(Row::estimated)) {
      page.note(SiteText.ESTIMATED);
    }
  }

  /** A row for each large site, and for what each path holds beside those. */
  private static List<Row> rows(FailedAllocation failed) {
    List<Row> rows = new ArrayList<>();
    for (FailedAllocation.Holder holder : failed.holders()) {
      long rest = holder.live();
      for (SiteShare share : holder.sites()) {
        String where = share.site().pool() == null ? SiteText.in(holder.path()) : "";
        rows.add(
            new Row(SiteText.full(share.site()) + where, true, share.live(), share.estimated()));
        rest -= share.live();
      }
      String others = holder.sites().isEmpty() ? "" : "the rest of ";
      rows.add(
          new Row(
              others + Text.path(holder.path()),
              false,
              rest,
              holder.sites().stream().anyMatch(SiteShare::estimated)));
    }
    return rows.stream()
        .filter(
            row -> row.live > 0 && (!row.hasSite || row.live >= failed.live() / Units.NEGLIGIBLE))
        .sorted(Comparator.comparingLong(Row::live).reversed())
        .limit(ROWS)
        .toList();
  }

  private static String line(FailedAllocation failed) {
    String holders =
        rows(failed).stream()
            .limit(HOLDERS_IN_A_LINE)
            .map(row -> row.name + " " + row.size())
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
