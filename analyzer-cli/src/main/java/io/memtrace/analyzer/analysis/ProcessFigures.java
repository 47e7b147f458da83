package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.EventSource;
import io.memtrace.analyzer.trace.TimeRange;
import java.util.List;
import java.util.Optional;

/**
 * The result for one process.
 *
 * @param span the time that the figures cover
 * @param windowed whether that is less than the recording, by the user's choice
 * @param light whether it has totals only, and so no peaks and no blocks
 * @param gaps when its warnings apply
 * @param spaces highest peak first
 * @param paths a parent before its children
 * @param failures how many allocations failed
 * @param failedAllocations the first of those and the last
 */
public record ProcessFigures(
    EventSource source,
    TimeRange span,
    boolean windowed,
    boolean light,
    List<Warning> warnings,
    List<Gap> gaps,
    List<SpaceFigures> spaces,
    Copies copies,
    List<PathFigures> paths,
    long failures,
    List<FailedAllocation> failedAllocations) {

  public boolean exact() {
    return warnings.stream().noneMatch(warning -> warning.code().makesInexact());
  }

  /** Whether the recording reaches back to the library's first call. */
  public boolean fromStart() {
    return source.extent().fromStart();
  }

  /** Whether it allocated, and yet no path goes on with a call stack. */
  public boolean lacksStacks() {
    return spaces.stream().anyMatch(space -> space.figures().get(Figure.ALLOCATIONS) > 0)
        && paths.stream().noneMatch(path -> path.node().isFrame());
  }

  public Optional<SpaceFigures> space(String name) {
    return spaces.stream().filter(space -> space.name().equals(name)).findFirst();
  }

  /** The paths at the top. */
  public List<PathFigures> roots() {
    return paths.stream().filter(path -> path.parent() == null).toList();
  }
}
