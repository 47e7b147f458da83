package io.memtrace.analyzer.budget;

import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import java.util.ArrayList;
import java.util.List;

/**
 * How processes stand against budgets.
 *
 * @param untested how the totals-only spaces would stand against the budgets that leave them out
 * @param allowPartial whether a recording need not reach back to the start
 */
public record Verdict(
    List<ProcessFigures> processes,
    List<LimitResult> limits,
    List<LimitResult> untested,
    boolean allowPartial) {
  public static Verdict of(
      List<Budget> budgets, List<ProcessFigures> processes, boolean allowPartial) {
    budgets.forEach(budget -> BudgetTargets.require(budget, processes));
    List<String> totalsOnly =
        processes.stream()
            .flatMap(process -> process.spaces().stream())
            .filter(SpaceFigures::totalsOnly)
            .map(SpaceFigures::name)
            .distinct()
            .toList();
    List<LimitResult> limits = new ArrayList<>();
    List<LimitResult> untested = new ArrayList<>();
    for (Budget budget : budgets) {
      for (Limit limit : budget.limits()) {
        limits.add(LimitCheck.run(budget, limit, processes));
        if (budget.leavesOutTotals() && limit.measure().isPerSpace()) {
          for (String space : totalsOnly) {
            Budget inSpace = new Budget(budget.path(), space, budget.limits());
            untested.add(LimitCheck.run(inSpace, limit, processes));
          }
        }
      }
    }
    return new Verdict(
        List.copyOf(processes), List.copyOf(limits), List.copyOf(untested), allowPartial);
  }

  public boolean startsTooLate(ProcessFigures process) {
    return !allowPartial
        && switch (process.reach()) {
          case START -> false;
          case FIRST_REPORT ->
              limits.stream()
                  .anyMatch(limit -> BudgetTargets.coversTotals(limit.budget(), process));
          case LATER, AGENT_CAME_LATE -> true;
        };
  }

  /** Whether the recording shows too little to pass. */
  public boolean sawTooLittle() {
    return processes.stream().anyMatch(process -> !process.exact() || startsTooLate(process))
        || limits.stream().anyMatch(limit -> !limit.unknown().isEmpty());
  }

  /** How many limits were exceeded. */
  public long exceeded() {
    return limits.stream().filter(limit -> !limit.offenders().isEmpty()).count();
  }
}
