package io.memtrace.analyzer.report.options;

import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What can weigh a flame graph: the figures and readings that add up along a path. */
public enum Metric {
  AT_PEAK("held at the peak", Figure.AT_PEAK, null),
  AT_HIGHEST("held at the highest checkpoint", Figure.AT_HIGHEST, null),
  ALLOCATED("allocated", Figure.ALLOCATED, null),
  ALLOCATIONS("number of allocations", Figure.ALLOCATIONS, null),
  LIVE("live at the end", Figure.LIVE, null),
  COPIED("copied", null, null),
  CPU_DELTA("rise of the peak resident size", null, Reading.CPU_DELTA),
  GPU_DELTA("rise of device usage", null, Reading.GPU_DELTA),
  HEAP_ALLOCATED("allocated on the Java heap", null, Reading.HEAP_ALLOCATED);

  private final String meaning;
  private final @Nullable Figure figure;
  private final @Nullable Reading reading;

  Metric(String meaning, @Nullable Figure figure, @Nullable Reading reading) {
    this.meaning = meaning;
    this.figure = figure;
    this.reading = reading;
  }

  public static Metric defaultFor(ProcessFigures process, String space) {
    if (process.fidelity().withoutFrees().contains(space)) {
      return ALLOCATED;
    }
    Metric ofEvents = AT_PEAK.hidesFrames(process, space) ? LIVE : AT_PEAK;
    Metric held = process.fidelity().totalsOnly().contains(space) ? AT_HIGHEST : ofEvents;
    return process.light() ? LIVE : process.spaces().isEmpty() ? CPU_DELTA : held;
  }

  /** Whether a space has frames and none has this figure, as the ledger's sites have no peak. */
  public boolean hidesFrames(ProcessFigures process, String space) {
    List<MeasuredValues<Figure>> ofFrames =
        process.paths().stream()
            .filter(path -> path.node().isFrame())
            .map(path -> path.spaces().get(space))
            .filter(Objects::nonNull)
            .toList();
    return figure != null
        && !ofFrames.isEmpty()
        && ofFrames.stream().noneMatch(each -> each.has(figure));
  }

  public String meaning() {
    return meaning;
  }

  public @Nullable Figure figure() {
    return figure;
  }

  /** Whether it is a figure of one space. */
  public boolean isPerSpace() {
    return figure != null;
  }

  /** Whether a process has it in a space. What was not measured must not be drawn as zero. */
  public boolean isMeasuredIn(ProcessFigures process, String space) {
    return reading == null
        ? figure == null || process.fidelity().ofPath(space, figure, false, true)
        : process.paths().stream().anyMatch(path -> of(path, "").isPresent());
  }

  /** Whether some of a path's calls were not read, so that its value is a lower bound. */
  public boolean isPartial(PathFigures path) {
    return reading != null && path.isPartial(reading);
  }

  /** A path's value, with all that lies below it. */
  public OptionalLong of(PathFigures path, String space) {
    if (reading != null) {
      return path.readings().values().find(reading);
    }
    return OptionalLong.of(
        figure != null ? path.orZero(space, figure) : path.copies().bytes().sum());
  }

  public String format(long value) {
    return this == ALLOCATIONS ? Units.count(value) : Units.size(value);
  }

  /** Its name on the command line. */
  @Override
  public String toString() {
    return Text.key(this);
  }
}
