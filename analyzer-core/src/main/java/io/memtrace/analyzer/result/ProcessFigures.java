package io.memtrace.analyzer.result;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.model.TimeRange;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The result for one process. It is an immutable value, and holds nothing of the input.
 *
 * @param span the time that the figures cover
 * @param windowed whether that is less than the recording, by the user's choice
 * @param reach how far back the recording goes
 * @param gaps when its warnings apply
 * @param limitsReached those past which the library merged paths or spaces
 * @param spaces highest first, and the totals-only ones after all others
 * @param paths a parent before its children
 * @param sites what each path holds itself, split by where it was allocated
 * @param failures how many allocations failed
 * @param failedAllocations the first of those and the last
 */
public record ProcessFigures(
    ProcessId id,
    TimeRange span,
    boolean windowed,
    Reach reach,
    Fidelity fidelity,
    List<Warning> warnings,
    List<Gap> gaps,
    List<String> limitsReached,
    List<SpaceFigures> spaces,
    Copies copies,
    List<PathFigures> paths,
    List<SiteFigures> sites,
    OwnCode own,
    long failures,
    List<FailedAllocation> failedAllocations,
    Footprint footprint) {

  /** How far back a recording goes. */
  public enum Reach {
    START,
    /** To the first call in any other space, but not to the start of the totals-only ones. */
    FIRST_REPORT,
    LATER,
    /** Not even the ledger has the start, since the agent was loaded into the running program. */
    AGENT_CAME_LATE;

    public boolean hasFirstReport() {
      return this == START || this == FIRST_REPORT;
    }
  }

  /** What each report says of a process whose reach is {@link Reach#AGENT_CAME_LATE}. */
  public static final String BEGAN_LATE =
      "Tracking began late, when the agent was loaded into the running JVM. Older memory has no holder here, and its frees are ignored.";

  public boolean fromStart() {
    return reach == Reach.START;
  }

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
      return fidelity.ofProcess(space, figure) ? OptionalLong.of(total) : OptionalLong.empty();
    }
    MeasuredValues<Figure> ofFrame = path.node().isFrame() ? path.spaces().get(space) : null;
    if (ofFrame != null) {
      return ofFrame.find(figure);
    }
    long value = figure == Figure.HWM ? path.highWater().orZero(space) : path.orZero(space, figure);
    boolean measured = fidelity.ofPath(space, figure, path.node().isFrame(), path.hasBlocks());
    return measured ? OptionalLong.of(value) : OptionalLong.empty();
  }

  /** The spaces that have an event for each call, where the recording is full. */
  public List<SpaceFigures> perCallSpaces() {
    return spaces.stream().filter(space -> !space.totalsOnly()).toList();
  }

  /** All spaces, in the order in which a person wants to see them. */
  public List<SpaceFigures> spacesByHeight() {
    return spaces.stream()
        .sorted(
            Comparator.comparing(SpaceFigures::isMinor).thenComparingLong(space -> -space.height()))
        .toList();
  }

  /** Whether a path would not be listed if there were no totals-only spaces. */
  public boolean hasOnlyTotals(PathFigures path) {
    return path.calls() == 0
        && path.duration().isEmpty()
        && path.copies().directions().isEmpty()
        && fidelity.totalsOnly().containsAll(path.spaces().keySet())
        && path.children().stream().allMatch(this::hasOnlyTotals);
  }

  /** Whether there were allocations that could have a call stack, and none of them has. */
  public boolean lacksStacks() {
    return perCallSpaces().stream()
            .anyMatch(space -> space.figures().orZero(Figure.ALLOCATIONS) > 0)
        && paths.stream().noneMatch(path -> path.node().isFrame());
  }

  /** Whether a space was used, and none of its memory has a site. */
  public boolean lacksSites(String space) {
    return space(space).isPresent()
        && sites.stream()
            .noneMatch(each -> each.site().space().equals(space) && !each.site().stack().isEmpty());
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
      String why =
          processes.stream()
              .filter(process -> process.fidelity.untracked().contains(space))
              .flatMap(process -> process.warnings.stream())
              .filter(warning -> warning.code() == Warning.Code.NOT_TRACKED)
              .map(warning -> warning.message() + " ")
              .findFirst()
              .orElse("");
      throw new UsageException(
          "there is no space '" + space + "'. " + why + "The recording has: " + choice);
    }
  }
}
