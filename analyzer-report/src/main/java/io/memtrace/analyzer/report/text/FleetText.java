package io.memtrace.analyzer.report.text;

import static java.util.stream.Collectors.joining;

import io.memtrace.analyzer.fleet.FindingSummary;
import io.memtrace.analyzer.fleet.Fleet;
import io.memtrace.analyzer.fleet.FleetHolder;
import io.memtrace.analyzer.fleet.Outlier;
import io.memtrace.analyzer.fleet.OutlierRule;
import io.memtrace.analyzer.fleet.ProcessSummary;
import io.memtrace.analyzer.fleet.Replica;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.report.page.Table;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A fleet's summary for a person. Its lists are cut short until it fits one screen. */
public final class FleetText {
  private static final int SCREEN_LINES = 36;
  private static final int MOST_ROWS = 8;
  private static final int SOURCE_COLUMNS = 32;

  private final Fleet fleet;
  private final Page page;
  private final int rows;
  private final Set<String> advised = new HashSet<>();

  private FleetText(Fleet fleet, Style style, int rows) {
    this.fleet = fleet;
    this.page = new Page(style);
    this.rows = rows;
  }

  /** With {@code all}, no list is cut short, and the processes are listed too. */
  public static void write(Fleet fleet, Style style, boolean all, OutputStream out)
      throws IOException {
    Style narrow = style.atMost(WhyText.WIDEST);
    Page page = new FleetText(fleet, narrow, all ? Integer.MAX_VALUE : MOST_ROWS).print();
    for (int rows = MOST_ROWS - 1; !all && rows > 0 && page.lines() > SCREEN_LINES; rows--) {
      page = new FleetText(fleet, narrow, rows).print();
    }
    page.writeTo(out);
  }

  private boolean showsAll() {
    return rows > MOST_ROWS;
  }

  private Page print() {
    page.headline(fleet.headline());
    first("Outliers", outliersByHolder(), rows).forEach(this::outliers);
    List<FleetHolder> leaks =
        fleet.holders().stream()
            .filter(this::leaksBeyondOutliers)
            .sorted(Comparator.comparing(FleetHolder::leakingIn).reversed())
            .toList();
    first("What grows steadily, with its median size", leaks, rows).forEach(this::leak);
    holders(first("Largest holders", fleet.holders(), rows));
    if (showsAll()) {
      replicas(first("Processes", fleet.replicas(), rows));
    }
    first("Skipped", fleet.skipped(), showsAll() ? rows : Math.min(3, rows))
        .forEach(each -> entry(source(each.source()) + ": " + each.reason()));
    page.gap();
    warnings();
    page.note(OutlierRule.IN_WORDS);
    if (!showsAll()) {
      page.note("For everything, use --all or the HTML format. For one process: memtrace why FILE");
    }
    return page;
  }

  /** Opens a section, unless it would be empty, and returns the entries that it has room for. */
  private <T> List<T> first(String title, List<T> entries, int most) {
    if (!entries.isEmpty()) {
      boolean cut = entries.size() > most;
      page.heading(title + (cut ? " (" + most + " of " + Units.count(entries.size()) + ")" : ""));
    }
    return entries.stream().limit(most).toList();
  }

  /** Many replicas with one fault must not hide another fault. */
  private List<List<Outlier>> outliersByHolder() {
    Map<Object, List<Outlier>> alike = new LinkedHashMap<>();
    for (Outlier outlier : fleet.outliers()) {
      Object key = showsAll() ? outlier : outlier.finding().holder();
      alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(outlier);
    }
    return List.copyOf(alike.values());
  }

  private void outliers(List<Outlier> alike) {
    Outlier outlier = alike.get(0);
    FindingSummary finding = outlier.finding();
    ProcessSummary process = outlier.process();
    String median =
        outlier.median() == 0
            ? "most others have none of this"
            : "the median is " + Units.size(outlier.median());
    String where = process.source() + (process.host() == null ? "" : " on " + process.host());
    FindingLines.amount(
        finding.basis().mark() + Units.size(finding.now()), true, where + "; " + median, page);
    FindingLines.indented(finding.what(), page);
    advise(finding, finding.detail());
    if (alike.size() > 1) {
      String others =
          alike.stream()
              .skip(1)
              .map(each -> source(each.process().source()))
              .collect(joining(", "));
      String line = "Also in " + Units.count(alike.size() - 1) + " more: " + others;
      page.line(Text.cut(FindingLines.INDENT + line, page.style().width()));
    }
  }

  private boolean leaksBeyondOutliers(FleetHolder holder) {
    return holder.sharedLeak()
        || holder.leakingIn()
            > fleet.outliers().stream()
                .map(Outlier::finding)
                .filter(finding -> finding.leaks() && finding.holder().equals(holder.id()))
                .count();
  }

  private void leak(FleetHolder holder) {
    Long rate = holder.bytesPerSecond();
    String spread =
        "%s %s of %s%s%s%s"
            .formatted(
                holder.sharedLeak() ? "shared by" : "in",
                Units.count(holder.leakingIn()),
                Units.count(fleet.replicas().size()),
                holder.sharedLeak() ? "" : example(holder),
                rate == null ? "" : ", by " + Units.size(60 * rate) + " a minute",
                holder.largest().maybeGarbage()
                    ? "; it may be garbage that waits for the collector"
                    : "");
    FindingLines.amount(size(holder, holder.size().median()), holder.sharedLeak(), spread, page);
    FindingLines.indented(holder.what(), page);
    advise(holder.largest(), "");
  }

  private String example(FleetHolder holder) {
    return fleet.replicas().stream()
        .filter(each -> each.finding() != null && each.finding().holder().equals(holder.id()))
        .filter(each -> each.verdict() == Replica.Verdict.GROWING)
        .map(each -> ", such as " + source(each.process().source()))
        .findFirst()
        .orElse("");
  }

  /** Replicas with one fault need its advice once. */
  private void advise(FindingSummary finding, String detail) {
    if (advised.add(finding.advice()) || showsAll()) {
      FindingLines.indented((detail + " " + finding.advice()).strip(), page);
    }
  }

  private void holders(List<FleetHolder> shown) {
    if (!shown.isEmpty()) {
      new Table<FleetHolder>("Holder", each -> Text.visible(each.what()))
          .keepingEndUnless(true)
          .column("In", 3, each -> Units.count(each.processes()))
          .column("Median", 4, each -> size(each, each.size().median()))
          .column("Highest", 2, each -> size(each, each.size().highest()))
          .column("Highest in", 1, each -> Text.cutStart(Text.visible(each.largestIn()), 22))
          .print(shown, page);
    }
  }

  private void replicas(List<Replica> all) {
    new Table<Replica>("Source", each -> Text.visible(each.process().source()))
        .keepingEnd()
        .column("Host", 1, each -> host(each.process()))
        .column("Age", 2, each -> Units.duration(each.process().ageNanos()))
        .column("Resident", 3, each -> resident(each.process()))
        .column("Verdict", 4, each -> each.verdict().key())
        .print(all, page);
  }

  private void warnings() {
    List<ProcessSummary> inexact =
        fleet.replicas().stream()
            .map(Replica::process)
            .filter(each -> each.warnings().stream().anyMatch(w -> w.code().makesInexact()))
            .toList();
    if (!inexact.isEmpty()) {
      page.warning(
          "Figures are not exact in %s of the processes, such as %s. memtrace why tells the cause."
              .formatted(Units.count(inexact.size()), source(inexact.get(0).source())));
    }
  }

  private void entry(String text) {
    if (showsAll()) {
      page.paragraph(text);
    } else {
      page.line(Text.cut(Text.visible(text), page.style().width()));
    }
  }

  private String source(String name) {
    return showsAll() ? name : Text.cutStart(Text.visible(name), SOURCE_COLUMNS);
  }

  private static String host(ProcessSummary process) {
    return process.host() == null
        ? ""
        : Text.cutStart(Text.visible(process.host()), SOURCE_COLUMNS);
  }

  private static String resident(ProcessSummary process) {
    return process.resident() == null ? "" : Units.size(process.resident().last());
  }

  private static String size(FleetHolder holder, long bytes) {
    return holder.basis().mark() + Units.size(bytes);
  }
}
