package io.memtrace.analyzer.report.options;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.result.Footprint;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.words.Text;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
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

  public Options {
    style = all && style.equals(Style.PLAIN) ? Style.WIDE : style;
  }

  public boolean shows(String name) {
    return space == null || space.equals(name);
  }

  /** Fails if a space was asked for that no process has. */
  public void requireSpace(List<ProcessFigures> processes) {
    ProcessFigures.requireSpace(space, processes);
  }

  /**
   * The space that was asked for, or else the one that went highest; "" if there is none. A
   * totals-only one is the last choice.
   */
  public String chooseSpace(List<ProcessFigures> processes) {
    requireSpace(processes);
    return processes.stream()
        .flatMap(process -> process.spaces().stream())
        .filter(each -> shows(each.name()))
        .max(
            Comparator.comparing((SpaceFigures each) -> !each.totalsOnly())
                .thenComparingLong(SpaceFigures::height))
        .map(SpaceFigures::name)
        .orElse("");
  }

  /** For a format that holds one space: says which large totals-only ones it has passed over. */
  public List<String> passedOver(List<ProcessFigures> processes) {
    String chosen = chooseSpace(processes);
    return processes.stream()
        .flatMap(process -> process.spaces().stream())
        .filter(each -> space == null && each.totalsOnly() && !each.isMinor())
        .map(SpaceFigures::name)
        .distinct()
        .filter(name -> !name.equals(chosen))
        .map(
            name ->
                "This shows "
                    + Text.label(chosen)
                    + " alone. For "
                    + name
                    + ", add --space "
                    + name)
        .toList();
  }

  /** The metric that was asked for, which must be there, or else a default that all have. */
  public Metric chooseMetric(List<ProcessFigures> processes) {
    String chosen = chooseSpace(processes);
    List<Metric> defaults =
        processes.stream().map(each -> Metric.defaultFor(each, chosen)).toList();
    Metric usual =
        Stream.of(Metric.LIVE, Metric.AT_HIGHEST, Metric.AT_PEAK, Metric.ALLOCATED)
            .filter(defaults::contains)
            .findFirst()
            .orElse(Metric.CPU_DELTA);
    if (metric != null && processes.stream().noneMatch(each -> metric.isMeasuredIn(each, chosen))) {
      boolean totalsOnly =
          processes.stream().anyMatch(each -> each.fidelity().totalsOnly().contains(chosen));
      if (metric == Metric.AT_PEAK && totalsOnly) {
        throw new UsageException(
            chosen + " is totals-only, and has no 'at_peak'. Try --metric at_highest");
      }
      throw new UsageException(
          metric == Metric.AT_HIGHEST
              ? "only a totals-only space has 'at_highest'. Name one with --space, or try --metric "
                  + usual
              : "the recording has no '" + metric + "'. Try --metric " + usual);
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
