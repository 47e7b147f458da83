package io.memtrace.analyzer.budget;

import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Holds processes against one limit. It never passes on what it cannot see. */
final class LimitCheck {
  private final Budget budget;
  private final Measure measure;
  private final long most;
  private final List<LimitResult.Value> values = new ArrayList<>();
  private final List<String> unknown = new ArrayList<>();

  private LimitCheck(Budget budget, Limit limit) {
    this.budget = budget;
    this.measure = limit.measure();
    this.most = limit.most();
  }

  static LimitResult run(Budget budget, Limit limit, List<ProcessFigures> processes) {
    LimitCheck check = new LimitCheck(budget, limit);
    processes.forEach(
        each -> check.test(each, processes.size() > 1 ? each.id().name() + ", " : ""));
    check.values.sort(Comparator.comparingLong(LimitResult.Value::value).reversed());
    return new LimitResult(budget, limit, List.copyOf(check.values), List.copyOf(check.unknown));
  }

  private void test(ProcessFigures process, String prefix) {
    if (measure.isPerSpace()) {
      addUnknownSpaces(process, prefix);
    }
    String glob = budget.path();
    if (glob == null) {
      test(process, null, prefix + "the process");
      return;
    }
    for (PathFigures path : BudgetTargets.paths(glob, budget, process)) {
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

  private void addUnknownSpaces(ProcessFigures process, String prefix) {
    if (BudgetTargets.hidesSpaces(budget, process)) {
      addUnknown(
          prefix + "the space (other)",
          "is not known for the spaces merged into it, which may match. Use fewer spaces");
    }
    for (String space :
        budget.spacesAmong(new TreeSet<>(process.fidelity().untracked()), process)) {
      addUnknown(prefix + Text.label(space), "is not known, since the space is not tracked");
    }
    for (String space : BudgetTargets.spaces(budget, process)) {
      if (process.space(space).filter(each -> each.totalsOnly() && !each.complete()).isPresent()) {
        addUnknown(prefix + Text.label(space), "may be wrong, since the space is not complete");
      }
    }
  }

  /** In a process that has no space, a figure is tested once, and is zero if it was measured. */
  private void test(ProcessFigures process, @Nullable PathFigures path, String name) {
    List<String> spaces = measure.isPerSpace() ? BudgetTargets.spaces(budget, process) : List.of();
    for (String space : spaces.isEmpty() ? List.of("") : spaces) {
      String who = name + (spaces.isEmpty() ? "" : " in " + Text.label(space));
      OptionalLong value = measure.of(process, path, space);
      // A peak is no lower than what was seen at a checkpoint.
      OptionalLong least =
          measure.figure() == Figure.PEAK ? process.figure(path, space, Figure.HIGHEST) : value;
      if (value.isPresent() || least.orElse(most) > most) {
        values.add(new LimitResult.Value(who, value.orElse(least.orElse(0)), value.isEmpty()));
      } else {
        addUnknown(who, whyAbsent(process, path, space));
      }
    }
  }

  private void addUnknown(String who, String why) {
    unknown.add(who + ": " + measure.key() + " " + why);
  }

  private String whyAbsent(ProcessFigures process, @Nullable PathFigures path, String space) {
    Figure figure = measure.figure();
    if (figure != null
        && figure.is(Figure.Trait.NEEDS_EVENTS)
        && process.fidelity().totalsOnly().contains(space)) {
      return "is not measured in a totals-only space. Limit highest, at_highest or live there";
    }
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
