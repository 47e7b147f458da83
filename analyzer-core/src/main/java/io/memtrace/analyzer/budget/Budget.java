package io.memtrace.analyzer.budget;

import io.memtrace.analyzer.UsageException;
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
      if (path == null && !limit.measure().isOfProcess()) {
        throw new UsageException(
            "the whole process has no "
                + limit.measure().key()
                + ". Name a path, or ** for every path");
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
