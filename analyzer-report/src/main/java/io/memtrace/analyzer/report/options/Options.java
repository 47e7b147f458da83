package io.memtrace.analyzer.report.options;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.result.Footprint;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked a report to show.
 *
 * @param space the one space to show, or null for the format's default
 * @param metric what weighs a flame graph, or null for the default
 * @param blocks whether to list every block
 * @param stacks whether paths were continued with call stacks
 * @param all whether the text report shows every path, however small
 */
public record Options(
    @Nullable String space,
    @Nullable Metric metric,
    boolean blocks,
    boolean stacks,
    boolean all,
    Style style) {

  public boolean shows(String name) {
    return space == null || space.equals(name);
  }

  /** Fails if a space was asked for that no process has. */
  public void requireSpace(List<ProcessFigures> processes) {
    ProcessFigures.requireSpace(space, processes);
  }

  /** The space that was asked for, or else the one that went highest; "" if there is none. */
  public String chooseSpace(List<ProcessFigures> processes) {
    requireSpace(processes);
    return processes.stream()
        .flatMap(process -> process.spaces().stream())
        .filter(each -> shows(each.name()))
        .max(Comparator.comparingLong(SpaceFigures::height))
        .map(SpaceFigures::name)
        .orElse("");
  }

  /** The metric that was asked for, which must be there, or else a default that all have. */
  public Metric chooseMetric(List<ProcessFigures> processes) {
    List<Metric> defaults = processes.stream().map(Metric::defaultFor).toList();
    Metric full = defaults.contains(Metric.AT_PEAK) ? Metric.AT_PEAK : Metric.CPU_DELTA;
    Metric usual = defaults.contains(Metric.LIVE) ? Metric.LIVE : full;
    if (metric != null && processes.stream().noneMatch(metric::isMeasuredIn)) {
      throw new UsageException("the recording has no '" + metric + "'. Try --metric " + usual);
    }
    return metric != null ? metric : usual;
  }

  /** The part of a process's footprint that the chosen space counts towards. */
  public Footprint footprintOf(ProcessFigures process) {
    return space == null
        ? process.footprint()
        : process
            .footprint()
            .about(process.space(space).map(SpaceFigures::info).orElse(SpaceInfo.inferred(space)));
  }
}
