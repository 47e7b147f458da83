package io.memtrace.analyzer.budget;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.words.Text;
import java.util.Comparator;
import java.util.List;

/** Finds the paths and spaces that a budget is about, and refuses one that is about nothing. */
final class BudgetTargets {
  private static final int PATHS_NAMED = 12;
  private static final String OTHER = "(other)";

  private BudgetTargets() {}

  private static List<PathFigures> paths(String glob, ProcessFigures process) {
    Glob pattern = new Glob(glob);
    return process.paths().stream().filter(path -> pattern.matches(path.node().labels())).toList();
  }

  /** A path that is only there for a totals-only space is no target unless such a space is. */
  static List<PathFigures> paths(String glob, Budget budget, ProcessFigures process) {
    boolean totals = coversTotals(budget, process);
    return paths(glob, process).stream()
        .filter(path -> totals || !process.hasOnlyTotals(path))
        .toList();
  }

  static List<String> spaces(Budget budget, ProcessFigures process) {
    return budget.spacesAmong(process.spaces().stream().map(SpaceFigures::name).toList(), process);
  }

  static boolean coversTotals(Budget budget, ProcessFigures process) {
    return spaces(budget, process).stream().anyMatch(process.fidelity().totalsOnly()::contains);
  }

  /** The paths that the library merged others into, some of which the glob might have matched. */
  static List<PathFigures> hiding(String glob, ProcessFigures process) {
    Glob pattern = new Glob(glob);
    boolean namesOnePath = !pattern.hasStar() && !paths(glob, process).isEmpty();
    return process.paths().stream()
        .filter(path -> !path.node().limits().isEmpty())
        .filter(path -> mayHide(path.node().labels(), pattern, namesOnePath))
        .toList();
  }

  /** A path that exists gets all its calls, unless it lies below a user's "(other)". */
  private static boolean mayHide(List<String> other, Glob pattern, boolean namesOnePath) {
    List<String> above = namesOnePath ? other : other.subList(0, other.size() - 1);
    return !pattern.matches(other) && pattern.reachesBelow(above);
  }

  /** Whether the library merged spaces that the budget might have covered. */
  static boolean hidesSpaces(Budget budget, ProcessFigures process) {
    String space = budget.space();
    return space != null
        && process.limitsReached().contains("spaces")
        && process.space(OTHER).isPresent()
        && process.space(space).isEmpty()
        && !spaces(budget, process).contains(OTHER);
  }

  /**
   * The budget's spaces in which a path's figures may be too low. Past the limit of pairs, what a
   * path does in a space that is new to it counts for the {@code (other)} at the top.
   */
  static List<String> understated(Budget budget, ProcessFigures process) {
    return process.roots().stream()
        .filter(path -> path.node().limits().contains("pairs"))
        .flatMap(other -> budget.spacesAmong(other.spaces().keySet(), process).stream())
        .toList();
  }

  static void require(Budget budget, List<ProcessFigures> processes) {
    if (processes.stream().allMatch(process -> hasEmptyWindow(budget, process))) {
      throw new UsageException(
          "nothing happened, and nothing was held, in the time that was chosen");
    }
    if (processes.stream().allMatch(process -> coversNoSpace(budget, process))) {
      ProcessFigures.requireSpace(budget.space(), processes);
    }
    String glob = budget.path();
    if (glob == null) {
      return;
    }
    List<PathFigures> matched =
        processes.stream().flatMap(p -> paths(glob, budget, p).stream()).toList();
    if (matched.isEmpty()) {
      throw new UsageException(
          "no path matches '" + glob + "'. " + advice(glob, budget, processes));
    }
    for (Limit limit : budget.limits()) {
      if (limit.measure().needsBlocks() && matched.stream().allMatch(p -> p.node().isUnscoped())) {
        throw new UsageException(
            "'%s' matches only work outside any scope, which has no %s"
                .formatted(glob, limit.measure().key()));
      }
    }
  }

  private static boolean hasEmptyWindow(Budget budget, ProcessFigures process) {
    return process.windowed()
        && process.roots().stream().allMatch(process::hasOnlyTotals)
        && process.perCallSpaces().isEmpty()
        && !coversTotals(budget, process);
  }

  /** A totals-only space that was tracked counts, even if it was never used. */
  private static boolean coversNoSpace(Budget budget, ProcessFigures process) {
    return spaces(budget, process).isEmpty()
        && !budget.coversAll(process)
        && budget.spacesAmong(process.fidelity().totalsOnly(), process).isEmpty();
  }

  private static String advice(String glob, Budget budget, List<ProcessFigures> processes) {
    if (processes.stream().anyMatch(process -> !paths(glob, process).isEmpty())) {
      return "Only totals-only spaces have such a path: try --space all";
    }
    if (processes.stream().anyMatch(process -> !paths("**/" + glob, budget, process).isEmpty())) {
      return "A glob starts at the top: try '**/" + glob + "'";
    }
    List<String> known =
        processes.stream()
            .flatMap(process -> process.paths().stream())
            .sorted(Comparator.comparingInt(path -> path.node().depth()))
            .map(path -> Text.path(path.node()))
            .distinct()
            .limit(PATHS_NAMED + 1)
            .toList();
    return "The recording has: "
        + (known.isEmpty()
            ? "none"
            : String.join(", ", known.subList(0, Math.min(PATHS_NAMED, known.size()))))
        + (known.size() > PATHS_NAMED ? ", and more" : "");
  }
}
