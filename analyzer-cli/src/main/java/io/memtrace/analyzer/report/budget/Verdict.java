package io.memtrace.analyzer.report.budget;

import io.memtrace.analyzer.analysis.PathFigures;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.report.AnalysisRun;
import io.memtrace.analyzer.report.Options;
import io.memtrace.analyzer.report.Page;
import io.memtrace.analyzer.report.Report;
import io.memtrace.analyzer.report.Text;
import io.memtrace.analyzer.report.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Holds processes against budgets, and writes the verdict. It never passes on what it cannot see.
 */
public final class Verdict implements Report {
  /** Stands for the spaces of a process that has none, where every figure is zero. */
  private static final String NO_SPACE = "";

  private final List<Budget> budgets;
  private final boolean allowPartial;
  private final List<LimitResult> results = new ArrayList<>();
  private final Set<String> doubts = new LinkedHashSet<>();

  public Verdict(List<Budget> budgets, boolean allowPartial) {
    this.budgets = budgets;
    this.allowPartial = allowPartial;
  }

  /** One analyzed process. {@code prefix} names it if there are several. */
  private record Tested(String prefix, ProcessFigures process, Measurements measurements) {}

  @Override
  public void write(AnalysisRun analyzer, Options options, OutputStream out) throws IOException {
    List<Tested> all = new ArrayList<>();
    for (AnalysisRun.Subject subject : analyzer.subjects()) {
      Measurements measurements = new Measurements();
      String prefix = analyzer.subjects().size() > 1 ? subject.name() + ", " : "";
      all.add(new Tested(prefix, analyzer.analyze(subject, measurements), measurements));
    }
    budgets.forEach(budget -> BudgetTargets.require(budget, analyzer.results().values()));
    all.forEach(this::doubt);
    for (Budget budget : budgets) {
      for (Limit limit : budget.limits()) {
        LimitResult result = new LimitResult(budget, limit);
        all.forEach(tested -> test(tested, budget, limit.measure, result));
        results.add(result);
      }
    }

    Page page = new Page(options.style());
    results.forEach(result -> result.print(page));
    doubts.forEach(doubt -> page.line(page.style().yellow("UNKNOWN ") + doubt));
    if (all.stream().allMatch(tested -> tested.process.spaces().isEmpty())) {
      page.note("No allocation was reported in any space.");
    }
    page.line(page.style().bold(verdict()));
    page.writeTo(out);
  }

  /** Whether the recording shows too little to pass. Ask after {@link #write}. */
  public boolean sawTooLittle() {
    return !doubts.isEmpty() || results.stream().anyMatch(LimitResult::hasGaps);
  }

  /** Ask after {@link #write}. */
  public boolean isExceeded() {
    return results.stream().anyMatch(LimitResult::isExceeded);
  }

  private String verdict() {
    String limits = Units.count(results.size(), "limit");
    String exceeded = results.stream().filter(LimitResult::isExceeded).count() + " of " + limits;
    if (sawTooLittle()) {
      return "Not passed: the recording shows too little"
          + (isExceeded() ? ", and exceeds " + exceeded + " even so." : ".");
    }
    return isExceeded() ? "Failed: " + exceeded + " exceeded." : "Passed: " + limits + " kept.";
  }

  private void doubt(Tested tested) {
    if (!tested.process.exact()) {
      String codes =
          tested.process.warnings().stream()
              .filter(warning -> warning.code().makesInexact())
              .map(warning -> warning.code().key())
              .distinct()
              .collect(Collectors.joining(", "));
      doubts.add(tested.prefix + "the recording is not exact (" + codes + ")");
    }
    if (!tested.process.fromStart() && !allowPartial) {
      doubts.add(
          tested.prefix
              + "the recording does not reach back to the start. Record from the start with a"
              + " larger maxsize, or accept the recorded time with --allow-partial");
    }
  }

  private static void test(Tested tested, Budget budget, Measure measure, LimitResult result) {
    if (measure instanceof Measure.OfSpace && BudgetTargets.hidesSpaces(budget, tested.process)) {
      result.addGap(
          tested.prefix + "the space (other)",
          "is not known for the spaces merged into it, which may match. Use fewer spaces");
    }
    String glob = budget.path();
    if (glob == null) {
      test(tested, budget, null, measure, result);
      return;
    }
    for (PathFigures path : BudgetTargets.paths(glob, tested.process)) {
      if (!(measure.needsBlocks() && path.node().isUnscoped())) {
        test(tested, budget, path, measure, result);
      }
    }
    for (PathFigures other : BudgetTargets.hiding(glob, tested.process)) {
      result.addGap(
          tested.prefix + Text.path(other.node()),
          "is not known for the paths merged into it, which may match. Use fewer distinct labels");
    }
    if (measure instanceof Measure.OfSpace) {
      for (String space : BudgetTargets.understated(budget, tested.process)) {
        result.addGap(
            tested.prefix + glob + " in " + Text.label(space),
            "may have been counted for (other). Use fewer distinct labels or spaces");
      }
    }
  }

  private static void test(
      Tested tested,
      Budget budget,
      @Nullable PathFigures path,
      Measure measure,
      LimitResult result) {
    List<String> spaces =
        measure instanceof Measure.OfSpace
            ? BudgetTargets.spaces(budget, tested.process)
            : List.of();
    for (String space : spaces.isEmpty() ? List.of(NO_SPACE) : spaces) {
      String who =
          tested.prefix
              + (path == null ? "the process" : Text.path(path.node()))
              + (spaces.isEmpty() ? "" : " in " + Text.label(space));
      tested
          .measurements
          .of(measure, tested.process, path, space)
          .ifPresentOrElse(
              value -> result.add(who, value),
              () -> result.addGap(who, whyAbsent(measure, tested.process, path)));
    }
  }

  private static String whyAbsent(
      Measure measure, ProcessFigures process, @Nullable PathFigures path) {
    if (process.light()) {
      return "is not in a light recording. Record with the full settings";
    }
    if (path != null && path.calls() == 0 && measure.needsBlocks()) {
      return "was not measured, since no call of it began in the recorded time";
    }
    if (path != null && measure instanceof Measure.OfReading reading) {
      return "was read for %s of %s. To read them all, record with memtrace.Reading#blocks=all"
          .formatted(
              Units.count(path.readings().callsWith(reading.reading())),
              Units.count(path.calls(), "call"));
    }
    return "was not measured";
  }
}
