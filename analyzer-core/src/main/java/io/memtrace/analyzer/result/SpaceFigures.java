package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.SpaceInfo;
import java.util.OptionalLong;

/**
 * The whole process's result in one space.
 *
 * @param peakTime when it first reached its {@link #top}; absent if that was not measured
 * @param complete false once a release has failed there, or its tracker has had a fault
 * @param libraries as the window ends
 */
public record SpaceFigures(
    SpaceInfo info,
    MeasuredValues<Figure> figures,
    OptionalLong peakTime,
    boolean complete,
    Libraries libraries) {
  /** The JDK's own libraries stay below this in a program that has no native memory to speak of. */
  public static final long MINOR_BYTES = 1 << 20;

  public String name() {
    return info.name();
  }

  public boolean totalsOnly() {
    return info.totalsOnly();
  }

  /** The figure that says how high it went. */
  public Figure top() {
    return totalsOnly() ? Figure.HIGHEST : Figure.PEAK;
  }

  /** The figure that says who held it then. */
  public Figure atTop() {
    return totalsOnly() ? Figure.AT_HIGHEST : Figure.AT_PEAK;
  }

  /**
   * For ranking: how high it went or, if that was not measured, what is live. Mapped bytes that are
   * known not to be resident do not count.
   */
  public long height() {
    long live = figures.orZero(Figure.LIVE);
    return figures.find(top()).orElse(live) - (live - libraries.resident().orElse(live));
  }

  /** Whether it is a totals-only space that is too small for a report to dwell on. */
  public boolean isMinor() {
    return totalsOnly() && figures.orZero(Figure.HIGHEST) < MINOR_BYTES;
  }
}
