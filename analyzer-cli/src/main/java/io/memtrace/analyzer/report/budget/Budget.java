package io.memtrace.analyzer.report.budget;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.analysis.Figure;
import io.memtrace.analyzer.analysis.Reading;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Limits for some paths in some spaces.
 *
 * @param path a glob, or null for the whole process
 * @param space a name, in which a star matches anything, or null for every space
 */
public record Budget(@Nullable String path, @Nullable String space, List<Limit> limits) {
  public Budget {
    for (Limit limit : limits) {
      String key = limit.measure.key();
      boolean ofProcess =
          key.equals(Reading.CPU_HWM.key())
              || !(limit.measure.needsBlocks() || key.equals(Figure.AT_PEAK.key()));
      if (path == null && !ofProcess) {
        throw new UsageException(
            "the whole process has no " + key + ". Name a path, or ** for every path");
      }
    }
  }

  /** Those of some names that it covers. */
  List<String> spacesAmong(List<String> names) {
    if (space == null) {
      return names;
    }
    Glob glob = new Glob(space.replace("/", "\\/"));
    return names.stream().filter(n -> n.equals(space) || glob.matches(List.of(n))).toList();
  }
}
