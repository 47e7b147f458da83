package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Finding;
import io.memtrace.analyzer.words.Times;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;

/** What grew, who holds it and what to do, for a person. The first lines are the answer. */
public final class WhyText {
  /** Sentences are hard to read in longer lines, however wide the terminal. */
  public static final int WIDEST = 100;

  private WhyText() {}

  public static void write(List<Explanation> answers, Options options, OutputStream out)
      throws IOException {
    Page page = new Page(options.style().atMost(WIDEST));
    for (Explanation answer : answers) {
      if (answers.size() > 1) {
        page.gap();
        page.paragraph(origin(answer));
      }
      List<Finding> shown = options.all() ? answer.findings() : answer.leading();
      print(answer, shown, options.all(), page);
      page.gap();
      int folded = answer.findings().size() - shown.size();
      if (folded > 0) {
        page.note(Units.count(folded, "smaller finding") + " folded. Use --all.");
      }
      answer.warnings().forEach(warning -> page.warning(Caveats.line(warning)));
      answer.notes().forEach(page::note);
      if (answers.size() == 1) {
        page.note(origin(answer));
      }
    }
    answers.stream()
        .map(Explanation::nextStep)
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(page::paragraph);
    if (answers.size() > 2) {
      page.paragraph("For one summary of all these processes: memtrace fleet");
    }
    page.writeTo(out);
  }

  /** The answer alone, above a report that tells of the process and the warnings itself. */
  public static void lead(List<Explanation> answers, Options options, OutputStream out)
      throws IOException {
    Page page = new Page(options.style().atMost(WIDEST));
    for (Explanation answer : answers) {
      if (answers.size() > 1) {
        page.paragraph(answer.id().name() + ":");
      }
      List<Finding> shown =
          answer.leading().stream()
              .filter(
                  each -> answer.callsForAction(each) || (each.hasGrown() && each.holder() != null))
              .toList();
      print(answer, shown, false, page);
      page.gap();
    }
    page.writeTo(out);
  }

  private static String origin(Explanation answer) {
    return "This is %s, since %s.%s"
        .formatted(
            answer.id().name(),
            Times.iso(answer.span().from()),
            Caveats.origin(answer.id()).map(text -> " " + text).orElse(""));
  }

  private static void print(Explanation answer, List<Finding> shown, boolean all, Page page) {
    page.headline(answer.headline());
    for (int i = 0; i < shown.size(); i++) {
      Finding finding = shown.get(i);
      if (i == 0 || shown.get(i - 1).hasGrown() != finding.hasGrown()) {
        page.gap();
        if (!finding.hasGrown()) {
          page.paragraph(i == 0 ? "What it holds:" : "Large, but not growing:");
        }
      }
      print(finding, all || answer.callsForAction(finding), page);
    }
  }

  private static void print(Finding finding, boolean advised, Page page) {
    FindingLines.amount(finding.amount(), finding.growing(), finding.what(), page);
    if ((advised || finding.size().residentAtMost().isPresent()) && !finding.detail().isEmpty()) {
      FindingLines.indented(finding.detail(), page);
    }
    if (advised) {
      FindingLines.indented(finding.advice(), page);
    }
  }
}
