package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.budget.LimitResult;
import io.memtrace.analyzer.budget.Measure;
import io.memtrace.analyzer.budget.Verdict;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.Warning;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The answer of {@code check}. Lines are never cut or wrapped, so that a search of a log finds
 * them.
 */
public final class VerdictText {
  private VerdictText() {}

  public static void write(Verdict verdict, Style style, OutputStream out) throws IOException {
    Page page = new Page(style);
    verdict.limits().forEach(limit -> print(limit, page));
    for (ProcessFigures process : verdict.processes()) {
      String unknown =
          style.yellow("UNKNOWN ")
              + (verdict.processes().size() > 1 ? process.id().name() + ", " : "");
      if (!process.exact()) {
        String codes =
            process.warnings().stream()
                .map(Warning::code)
                .filter(Warning.Code::makesInexact)
                .map(Warning.Code::key)
                .distinct()
                .collect(Collectors.joining(", "));
        page.line(unknown + "the recording is not exact (" + codes + ")");
      }
      if (verdict.startsTooLate(process)) {
        page.line(
            unknown
                + "the recording does not reach back to the start. Record from the start with a"
                + " larger maxsize, or accept the recorded time with --allow-partial");
      }
    }
    verdict.untested().forEach(limit -> noteUntested(limit, page));
    if (verdict.processes().stream().allMatch(process -> process.spaces().isEmpty())) {
      page.note("No allocation was reported in any space.");
    } else if (!verdict.untested().isEmpty()
        && verdict.processes().stream().allMatch(process -> process.perCallSpaces().isEmpty())) {
      page.note("No allocation was reported outside totals-only spaces, which --space all tests.");
    }
    page.line(style.bold(lastLine(verdict)));
    page.writeTo(out);
  }

  private static String lastLine(Verdict verdict) {
    String limits = Units.count(verdict.limits().size(), "limit");
    String exceeded = verdict.exceeded() + " of " + limits;
    if (verdict.sawTooLittle()) {
      return "Not passed: the recording shows too little"
          + (verdict.exceeded() > 0 ? ", and exceeds " + exceeded + " even so." : ".");
    }
    return verdict.exceeded() > 0
        ? "Failed: " + exceeded + " exceeded."
        : "Passed: " + limits + " kept.";
  }

  private static void print(LimitResult result, Page page) {
    Measure measure = result.limit().measure();
    String allowed = allowed(result);
    for (LimitResult.Value over : result.offenders()) {
      page.line(page.style().red("OVER    ") + describe(over, result));
    }
    result.unknown().forEach(gap -> page.line(page.style().yellow("UNKNOWN ") + Text.visible(gap)));
    if (result.offenders().isEmpty() && result.unknown().isEmpty()) {
      String space = measure.isPerSpace() ? result.budget().space() : null;
      boolean inAll = "all".equals(space) && result.values().size() > 1;
      String line =
          Objects.requireNonNullElse(result.budget().path(), "the process")
              + (space == null ? "" : " in " + space + (inAll ? " spaces" : ""))
              + (": " + measure.key() + (result.values().size() > 1 ? " is at most " : " is "))
              + show(measure, result.values().get(0).value());
      page.line(page.style().green("ok      ") + Text.visible(line + allowed));
    }
  }

  /** Only the worst offender, since it does not count. */
  private static void noteUntested(LimitResult result, Page page) {
    List<LimitResult.Value> offenders = result.offenders();
    if (!offenders.isEmpty()) {
      page.line(
          page.style().yellow("note    ")
              + describe(offenders.get(0), result)
              + (offenders.size() > 1 ? ", and " + (offenders.size() - 1) + " more" : "")
              + ". That would fail with --space "
              + result.budget().space()
              + " or --space all");
    }
  }

  private static String describe(LimitResult.Value over, LimitResult result) {
    Measure measure = result.limit().measure();
    String is = over.atLeast() ? " is at least " : " is ";
    return Text.visible(
        over.who() + ": " + measure.key() + is + show(measure, over.value()) + allowed(result));
  }

  private static String allowed(LimitResult result) {
    return ", limit " + show(result.limit().measure(), result.limit().most());
  }

  /** A rounded size may look equal to its limit, so the exact one stands beside it. */
  private static String show(Measure measure, long value) {
    String exact = Math.abs(value) < 1024 ? "" : " (" + value + " B)";
    return measure.isSize() ? Units.size(value) + exact : Long.toString(value);
  }
}
