package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ReadingValues;
import io.memtrace.analyzer.model.ScopePath;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The result for one path, or for one stack frame that continues a path.
 *
 * @param index its place in {@link ProcessFigures#paths}
 * @param parentIndex -1 at the top
 * @param calls the blocks that began during the recording
 * @param hasBlocks whether any of those was followed from its beginning
 * @param duration the recorded time of all its blocks, in nanoseconds
 * @param spaces by name. A space with nothing to report is left out
 * @param estimated for a frame, the spaces in which its figures rest on sampling
 * @param highWater its {@code hwm} in every space, whether it used that space or not
 */
public record PathFigures(
    ScopePath node,
    int index,
    int parentIndex,
    List<PathFigures> children,
    long calls,
    boolean hasBlocks,
    OptionalLong duration,
    Map<String, MeasuredValues<Figure>> spaces,
    Set<String> estimated,
    MeasuredValues<String> highWater,
    Copies copies,
    ReadingValues readings) {
  public String label() {
    return node.label();
  }

  public boolean isEstimated(String space) {
    return estimated.contains(space);
  }

  /** For weights, sums and sorting. {@link ProcessFigures#figure} tells absent from zero. */
  public long orZero(String space, Figure figure) {
    MeasuredValues<Figure> figures = spaces.get(space);
    return figures == null ? 0 : figures.orZero(figure);
  }

  public long orZero(Reading reading) {
    return readings.values().orZero(reading);
  }

  /** Its share of an additive figure, without the paths below it. Its frames count or not. */
  public long own(String space, Figure figure, boolean withFrames) {
    long own = orZero(space, figure);
    for (PathFigures child : children) {
      own -= withFrames && child.node.isFrame() ? 0 : child.orZero(space, figure);
    }
    return own;
  }

  /** Whether some of its calls lack a reading. */
  public boolean isPartial(Reading reading) {
    return readings.calls().orZero(reading) < calls;
  }

  /** A reading, if no call lacks it. */
  public OptionalLong ofEveryCall(Reading reading) {
    return isPartial(reading) ? OptionalLong.empty() : readings.values().find(reading);
  }
}
