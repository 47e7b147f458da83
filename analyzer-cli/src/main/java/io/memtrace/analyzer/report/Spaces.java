package io.memtrace.analyzer.report;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.analysis.Figure;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.SpaceFigures;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks and defaults the choice of a space. */
public final class Spaces {
  private Spaces() {}

  /** Fails if a space was asked for that no process has. */
  public static void require(@Nullable String space, Collection<ProcessFigures> processes) {
    List<String> known = all(processes).stream().map(SpaceFigures::name).distinct().toList();
    if (space != null && !known.contains(space)) {
      String choice = known.isEmpty() ? "none" : String.join(", ", known);
      throw new UsageException("there is no space '" + space + "'. The recording has: " + choice);
    }
  }

  /** The space that was asked for, or else the one that went highest. */
  public static Optional<String> choose(
      @Nullable String space, Collection<ProcessFigures> processes) {
    require(space, processes);
    return Optional.ofNullable(space)
        .or(
            () ->
                all(processes).stream()
                    .max(Comparator.comparingLong(Spaces::height))
                    .map(SpaceFigures::name));
  }

  private static long height(SpaceFigures space) {
    return Math.max(space.figures().get(Figure.PEAK), space.figures().get(Figure.LIVE));
  }

  private static List<SpaceFigures> all(Collection<ProcessFigures> processes) {
    return processes.stream().flatMap(process -> process.spaces().stream()).toList();
  }
}
