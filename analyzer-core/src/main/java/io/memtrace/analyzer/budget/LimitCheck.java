package io.memtrace.analyzer.budget;

import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds processes against one limit. It never passes on what it cannot see. */
final class LimitCheck {
  private final Budget budget;
  private final Measure measure;
  private final List<LimitResult.Value> values = new ArrayList<>();
  private final List<String> unknown = new ArrayList<>();

  private LimitCheck(Budget budget, Measure measure) {
    this.budget = budget;
    this.measure = measure;
  }

  static LimitResult run(Budget budget, Limit limit, List<ProcessFigures> processes) {
    LimitCheck check = new LimitCheck(budget, limit.measure());
    processes.forEach(
        each -> check.test(each, processes.size() > 1 ? each.id().name() + ", " : ""));
    check.values.sort(Comparator.comparingLong(LimitResult.Value::value).reversed());
    return new LimitResult(budget, limit, List.copyOf(check.values), List.copyOf(check.unknown));
  }

  private void test(ProcessFigures process, String prefix) {
    if (measure.isPerSpace() && BudgetTargets.hidesSpaces(budget, process)) {
      addUnknown(
          prefix + "the space (other)",
          "is not known for the spaces merged into it, which may match. Use fewer spaces");
    }
    String glob = budget.path();
    if (glob == null) {
      test(process, null, prefix + "the process");
      return;
    }
    for (PathFigures path : BudgetTargets.paths(glob, process)) {
      if (!(measure.needsBlocks() && path.node().isUnscoped())) {
        test(process, path, prefix + Text.path(path.node()));
      }
    }
    for (PathFigures other : BudgetTargets.hiding(glob, process)) {
      addUnknown(
          prefix + Text.path(other.node()),
          "is not known for the paths merged into it, which may match. Use fewer distinct labels");
    }
    if (measure.isPerSpace()) {
      for (String space : BudgetTargets.understated(budget, process)) {
        addUnknown(
            prefix + glob + " in " + Text.label(space),
            "may have been counted for (other). Use fewer distinct labels or spaces");
      }
    }
  }

  /** In a process that has no space, a figure is tested once, and is zero if it was measured. */
  private void test(ProcessFigures process, @Nullable PathFigures path, String name) {
    List<String> spaces = measure.isPerSpace() ? BudgetTargets.spaces(budget, process) : List.of();
    for (String space : spaces.isEmpty() ? List.of("") : spaces) {
      String who = name + (spaces.isEmpty() ? "" : " in " + Text.label(space));
      measure
          .of(process, path, space)
          .ifPresentOrElse(
              value -> values.add(new LimitResult.Value(who, value)),
              () -> addUnknown(who, whyAbsent(process, path)));
    }
  }

  private void addUnknown(String who, String why) {
    unknown.add(who + ": " + measure.key() + " " + why);
  }

  private String whyAbsent(ProcessFigures process, @Nullable PathFigures path) {
    if (process.light()) {
      return "is not in a light recording. Record with the full settings";
    }
    if (path != null && path.calls() == 0 && measure.needsBlocks()) {
      return "was not measured, since no call of it began in the recorded time";
    }
    if (path != null && measure.reading() != null) {
      return "was read for %s of %s. To read them all, record with memtrace.Reading#blocks=all"
          .formatted(
              Units.count(path.readings().calls().orZero(measure.reading())),
              Units.count(path.calls(), "call"));
    }
    return "was not measured";
  }
}
