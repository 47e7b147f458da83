package io.memtrace.analyzer.budget;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.result.Fidelity;
import io.memtrace.analyzer.result.ProcessFigures;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Limits for some paths in some spaces.
 *
 * @param path a glob, or null for the whole process
 * @param space a name, in which a star matches anything; or "all"; or null for every space that is
 *     not totals-only
 */
public record Budget(@Nullable String path, @Nullable String space, List<Limit> limits) {
  private static final String ALL = "all";

  public Budget {
    for (Limit limit : limits) {
      if (path == null && !limit.measure().isOfProcess()) {
        throw new UsageException(
            "the whole process has no "
                + limit.measure().key()
                + ". Name a path, or ** for every path");
      }
    }
  }

  /** Whether it names no space. A bare star meant the same before there were totals-only spaces. */
  boolean leavesOutTotals() {
    return space == null || space.matches("\\*+");
  }

  /** A program's own space of that name goes first. */
  boolean coversAll(ProcessFigures process) {
    return ALL.equals(space) && process.space(ALL).isEmpty();
  }

  /** Those of a process's names that it covers. */
  List<String> spacesAmong(Collection<String> names, ProcessFigures process) {
    if (space == null || leavesOutTotals()) {
      Fidelity fidelity = process.fidelity();
      return names.stream()
          .filter(
              name -> !fidelity.totalsOnly().contains(name) && !fidelity.untracked().contains(name))
          .toList();
    }
    if (coversAll(process)) {
      return List.copyOf(names);
    }
    Glob glob = new Glob(space.replace("/", "\\/"));
    return names.stream().filter(n -> n.equals(space) || glob.matches(List.of(n))).toList();
  }
}
