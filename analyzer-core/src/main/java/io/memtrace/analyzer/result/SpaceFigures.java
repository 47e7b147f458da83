package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.SpaceInfo;
import java.util.OptionalLong;

/**
 * The whole process's result in one space.
 *
 * @param peakTime when it first reached its peak; absent in a light recording
 * @param complete false once a release has failed there
 */
public record SpaceFigures(
    SpaceInfo info, MeasuredValues<Figure> figures, OptionalLong peakTime, boolean complete) {
  public String name() {
    return info.name();
  }

  /** Its peak or, if that was not measured, what is live. */
  public long height() {
    return figures.find(Figure.PEAK).orElse(figures.orZero(Figure.LIVE));
  }
}
