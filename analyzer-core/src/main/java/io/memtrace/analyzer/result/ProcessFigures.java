package io.memtrace.analyzer.result;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.TimeRange;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The result for one process. It is an immutable value, and holds nothing of the input.
 *
 * @param span the time that the figures cover
 * @param windowed whether that is less than the recording, by the user's choice
 * @param fromStart whether the recording reaches back to the library's first call
 * @param gaps when its warnings apply
 * @param limitsReached those past which the library merged paths or spaces
 * @param spaces highest peak first
 * @param paths a parent before its children
 * @param failures how many allocations failed
 * @param failedAllocations the first of those and the last
 */
public record ProcessFigures(
    ProcessId id,
    TimeRange span,
    boolean windowed,
    boolean fromStart,
    Fidelity fidelity,
    List<Warning> warnings,
    List<Gap> gaps,
    List<String> limitsReached,
    List<SpaceFigures> spaces,
    Copies copies,
    List<PathFigures> paths,
    long failures,
    List<FailedAllocation> failedAllocations,
    Footprint footprint) {

  public boolean exact() {
    return warnings.stream().noneMatch(warning -> warning.code().makesInexact());
  }

  public boolean light() {
    return fidelity.light();
  }

  /**
   * A figure of a path or, for null, of the whole process. It is absent if it was not measured. In
   * a space that was never used, what was measured is zero.
   */
  public OptionalLong figure(@Nullable PathFigures path, String space, Figure figure) {
    if (path == null) {
      long total = space(space).map(found -> found.figures().orZero(figure)).orElse(0L);
      return fidelity.ofProcess(figure) ? OptionalLong.of(total) : OptionalLong.empty();
    }
    long value = figure == Figure.HWM ? path.highWater().orZero(space) : path.orZero(space, figure);
    boolean measured = fidelity.ofPath(figure, path.node().isFrame(), path.hasBlocks());
    return measured ? OptionalLong.of(value) : OptionalLong.empty();
  }

  /** Whether there were allocations, and none of them has a call stack. */
  public boolean lacksStacks() {
    return spaces.stream().anyMatch(space -> space.figures().orZero(Figure.ALLOCATIONS) > 0)
        && paths.stream().noneMatch(path -> path.node().isFrame());
  }

  public Optional<SpaceFigures> space(String name) {
    return spaces.stream().filter(space -> space.name().equals(name)).findFirst();
  }

  /** The paths at the top. */
  public List<PathFigures> roots() {
    return paths.stream().filter(path -> path.parentIndex() < 0).toList();
  }

  /** Fails if a space is named that none of the processes has. */
  public static void requireSpace(@Nullable String space, List<ProcessFigures> processes) {
    List<String> known =
        processes.stream()
            .flatMap(p -> p.spaces.stream())
            .map(SpaceFigures::name)
            .distinct()
            .toList();
    if (space != null && !known.contains(space)) {
      String choice = known.isEmpty() ? "none" : String.join(", ", known);
      throw new UsageException("there is no space '" + space + "'. The recording has: " + choice);
    }
  }
}
