package io.memtrace.analyzer.budget;

import io.memtrace.analyzer.result.ProcessFigures;
import java.util.ArrayList;
import java.util.List;

/**
 * How processes stand against budgets.
 *
 * @param allowPartial whether a recording need not reach back to the start
 */
public record Verdict(
    List<ProcessFigures> processes, List<LimitResult> limits, boolean allowPartial) {
  public static Verdict of(
      List<Budget> budgets, List<ProcessFigures> processes, boolean allowPartial) {
    budgets.forEach(budget -> BudgetTargets.require(budget, processes));
    List<LimitResult> limits = new ArrayList<>();
    for (Budget budget : budgets) {
      budget.limits().forEach(limit -> limits.add(LimitCheck.run(budget, limit, processes)));
    }
    return new Verdict(List.copyOf(processes), List.copyOf(limits), allowPartial);
  }

  public boolean startsTooLate(ProcessFigures process) {
    return !process.fromStart() && !allowPartial;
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
