package io.memtrace.analyzer.diff;

import io.memtrace.analyzer.diff.Change.Values;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Two processes, compared path by path. A figure that either did not measure is left out, and so is
 * a totals-only space that either did not track.
 *
 * @param paths largest change first
 */
public record Diff(
    ProcessFigures before, ProcessFigures after, Change process, List<Change> paths) {
  public static Diff of(ProcessFigures before, ProcessFigures after) {
    Comparison comparison = new Comparison(before, after);
    return new Diff(before, after, comparison.ofProcess(), comparison.ofPaths());
  }

  /** The live bytes of the native libraries that differ, by space and then by name. */
  public Map<String, Map<String, Values>> libraries() {
    Map<String, Map<String, Values>> spaces = new TreeMap<>();
    for (String space : after.fidelity().totalsOnly()) {
      Libraries old = before.space(space).map(SpaceFigures::libraries).orElse(Libraries.NONE);
      Libraries now = after.space(space).map(SpaceFigures::libraries).orElse(Libraries.NONE);
      Map<String, Values> changed = new LinkedHashMap<>();
      Stream.concat(now.holding().stream(), old.holding().stream())
          .map(Libraries.Library::name)
          .sorted(Comparator.comparingLong(name -> -Math.abs(now.liveOf(name) - old.liveOf(name))))
          .forEach(name -> Comparison.put(changed, name, old.liveOf(name), now.liveOf(name), true));
      if (!changed.isEmpty() && Comparison.isComparable(before, after, space)) {
        spaces.put(space, changed);
      }
    }
    return spaces;
  }

  /** How the sites differ, in the spaces in which neither side lacks them. */
  public List<SiteChange> sites() {
    return SiteChange.between(before, after, spacesWithSites());
  }

  public List<String> spacesWithSites() {
    return Stream.concat(before.spaces().stream(), after.spaces().stream())
        .map(SpaceFigures::name)
        .distinct()
        .filter(space -> Comparison.isComparable(before, after, space))
        .filter(space -> !before.lacksSites(space) && !after.lacksSites(space))
        .toList();
  }

  /** The spaces that one side has, and the other did not track. */
  public List<String> notCompared() {
    return Stream.concat(before.spaces().stream(), after.spaces().stream())
        .map(SpaceFigures::name)
        .filter(space -> !Comparison.isComparable(before, after, space))
        .distinct()
        .toList();
  }

  /** Whether the paths were compared by their readings too. */
  public boolean usesReadings() {
    return Comparison.usesReadings(before, after);
  }
}
