package io.memtrace.analyzer.report.flame;

import io.memtrace.analyzer.report.options.Metric;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The paths weighed by one metric, as a flame graph shows them. Several processes become separate
 * roots.
 *
 * @param space the space, or null for a metric that belongs to none
 * @param caveats what a reader must know of the weights
 */
record Flame(Metric metric, @Nullable String space, List<Box> roots, List<String> caveats) {
  /**
   * One path with a weight above zero.
   *
   * @param own its share without its children, never below 0
   * @param total that and its children's totals
   * @param children heaviest first
   */
  record Box(
      String label, boolean frame, boolean estimated, long own, long total, List<Box> children) {}

  /** Weighs by the metric and the space that were asked for, or by the defaults. */
  static Flame of(List<ProcessFigures> processes, Options options) {
    return of(processes, options.chooseMetric(processes), options.chooseSpace(processes));
  }

  static Flame of(List<ProcessFigures> processes, Metric metric, String space) {
    List<Box> roots = new ArrayList<>();
    for (ProcessFigures process : processes) {
      List<Box> top = weigh(process.roots(), metric, space);
      if (processes.size() == 1) {
        roots.addAll(top);
      } else if (!top.isEmpty()) {
        roots.add(new Box(process.id().name(), false, false, 0, total(top), top));
      }
    }
    List<String> caveats = new ArrayList<>();
    if (processes.stream().flatMap(p -> p.paths().stream()).anyMatch(metric::isPartial)) {
      caveats.add("Only some calls were read, so widths are lower bounds.");
    }
    if (processes.stream().anyMatch(process -> metric.hidesFrames(process, space))) {
      caveats.add(
          "The agent's sites have no " + metric + ", so no frames are shown. Try --metric live.");
    } else if (metric.isPerSpace()
        && processes.stream()
            .flatMap(p -> p.paths().stream())
            .anyMatch(path -> path.isEstimated(space))) {
      caveats.add(Caveats.ESTIMATED_FRAMES);
    }
    return new Flame(
        metric, metric.isPerSpace() && !space.isEmpty() ? space : null, roots, caveats);
  }

  /** The boxes of some sibling paths, heaviest first. */
  private static List<Box> weigh(List<PathFigures> paths, Metric metric, String space) {
    List<Box> boxes = new ArrayList<>();
    for (PathFigures path : paths) {
      List<Box> children = weigh(path.children(), metric, space);
      long own = Math.max(0, value(path, metric, space) - sum(path.children(), metric, space));
      if (own > 0 || !children.isEmpty()) {
        boxes.add(
            new Box(
                path.label(),
                path.node().isFrame(),
                path.isEstimated(space),
                own,
                own + total(children),
                List.copyOf(children)));
      }
    }
    boxes.sort(Comparator.comparingLong(Box::total).reversed());
    return boxes;
  }

  long total() {
    return total(roots);
  }

  /** The box that all the roots stand on. */
  Box top() {
    return new Box("all", false, false, 0, total(), roots);
  }

  /** Says if the weights are not the whole truth, or if there are none. */
  List<String> notes() {
    List<String> notes = new ArrayList<>(caveats);
    if (total() == 0) {
      notes.add("No path has any weight by this metric. Try another --metric or --space.");
    }
    return notes;
  }

  /** For example "at_peak in host: held at the peak". */
  String title() {
    return metric + (space == null ? "" : " in " + space) + ": " + metric.meaning();
  }

  /** A path that was not read stands for what was read below it. */
  private static long value(PathFigures path, Metric metric, String space) {
    OptionalLong value = metric.of(path, space);
    return value.isPresent() ? value.getAsLong() : sum(path.children(), metric, space);
  }

  private static long sum(List<PathFigures> paths, Metric metric, String space) {
    long sum = 0;
    for (PathFigures path : paths) {
      sum += value(path, metric, space);
    }
    return sum;
  }

  static long total(List<Box> boxes) {
    return boxes.stream().mapToLong(Box::total).sum();
  }
}
