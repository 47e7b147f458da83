package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.report.page.SiteText;
import io.memtrace.analyzer.report.page.Table;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Units;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text report's table of paths for one space.
 *
 * @param main whether it also shows what belongs to no space: copies and readings
 */
record PathTree(ProcessFigures process, String space, boolean main, boolean all) {
  private static final int ROWS = 40;

  void print(Page page) {
    Outline outline =
        new Outline(
            process,
            space,
            path -> (main && !process.hasOnlyTotals(path)) || path.spaces().containsKey(space),
            this::isNegligible,
            largestFirst(),
            all ? Integer.MAX_VALUE : ROWS);
    Table<Outline.Row> table =
        new Table<Outline.Row>("Path", Outline.Row::text)
            .column("Calls", 8, cell(path -> path.calls() == 0 ? "" : Units.count(path.calls())))
            .column("At peak", 11, figure(Figure.AT_PEAK))
            .column("Peak", 12, figure(Figure.PEAK))
            .column("At highest", 11, figure(Figure.AT_HIGHEST))
            .column("Highest", 12, figure(Figure.HIGHEST))
            .column("Still held", 10, figure(Figure.LIVE))
            .column("Allocated", 9, figure(Figure.ALLOCATED))
            .column("Allocations", 4, figure(Figure.ALLOCATIONS))
            .column("Freed", 5, figure(Figure.FREED));
    if (main) {
      table
          .column(
              "Copied",
              7,
              cell(p -> p.copies().bytes().sum() == 0 ? "" : Units.size(p.copies().bytes().sum())))
          .column("Peak RSS rise", 6, reading(Reading.CPU_DELTA))
          .column("GPU change", 6, reading(Reading.GPU_DELTA))
          .column("Heap", 2, reading(Reading.HEAP_ALLOCATED))
          .column(
              "Time",
              3,
              cell(p -> p.duration().isEmpty() ? "" : Units.duration(p.duration().getAsLong())));
    }
    if (process.perCallSpaces().isEmpty() && main) {
      table
          .column("Peak RSS", 5, reading(Reading.CPU_HWM))
          .column("GPU usage", 5, reading(Reading.GPU_USAGE));
    }
    List<Outline.Row> rows = outline.rows;
    table.print(rows, page);
    if (outline.folded) {
      page.note(
          "Smaller entries are folded; their parents' figures include them. --all shows them.");
    }
    if (rows.stream().anyMatch(row -> row.path() != null && row.path().isEstimated(space))) {
      page.note(SiteText.ESTIMATED);
    }
    if (main) {
      explainReadings(rows, page);
    }
  }

  private void explainReadings(List<Outline.Row> rows, Page page) {
    if (rows.stream().anyMatch(row -> isPartial(row.path()))) {
      page.note(
          "~ Only some calls were read. The setting memtrace.Reading#blocks=all reads them all.");
    }
    if (process.perCallSpaces().isEmpty()
        && process.paths().stream().anyMatch(path -> path.orZero(Reading.CPU_DELTA) > 0)) {
      page.note(
          "Peak RSS rise goes to the calls that lifted the process's peak. They need not be the ones"
              + " that keep memory.");
    }
    boolean anyEnded = process.paths().stream().anyMatch(path -> path.duration().isPresent());
    if (anyEnded
        && process.paths().stream()
            .noneMatch(path -> path.readings().values().has(Reading.CPU_HWM))) {
      page.note(
          process.paths().stream().anyMatch(path -> path.readings().callsRead() > 0)
              ? "No resident sizes: they need Linux's /proc or, elsewhere, JNA on the class path."
              : "No readings: no block ended, they were turned off, or no probe works there.");
    }
  }

  /** Whether a frame has next to nothing of the space, by every figure. A scope always counts. */
  private boolean isNegligible(PathFigures path) {
    return path.node().isFrame()
        && Stream.of(Figure.LIVE, Figure.ALLOCATED)
            .allMatch(
                figure ->
                    path.orZero(space, figure)
                        <= process.figure(null, space, figure).orElse(0) / Units.NEGLIGIBLE);
  }

  private Comparator<PathFigures> largestFirst() {
    return Comparator.<PathFigures>comparingLong(
            path ->
                Math.max(
                    path.orZero(space, Figure.PEAK) + path.orZero(space, Figure.HIGHEST),
                    path.orZero(space, Figure.LIVE)))
        .thenComparingLong(
            path ->
                Math.max(path.orZero(space, Figure.ALLOCATED), path.orZero(space, Figure.FREED)))
        .thenComparingLong(path -> path.copies().bytes().sum())
        .thenComparingLong(
            path -> path.orZero(Reading.CPU_DELTA) + Math.abs(path.orZero(Reading.GPU_DELTA)))
        .thenComparingLong(path -> path.orZero(Reading.HEAP_ALLOCATED))
        .reversed();
  }

  private Function<Outline.Row, String> figure(Figure figure) {
    return cell(
        path ->
            path.orZero(space, figure) == 0
                ? ""
                : (path.isEstimated(space) ? "~" : "")
                    + Units.of(figure, path.orZero(space, figure)));
  }

  private static Function<Outline.Row, String> reading(Reading reading) {
    return cell(
        path -> {
          long value = path.orZero(reading);
          String size = reading == Reading.GPU_DELTA ? Units.change(value) : Units.size(value);
          return value == 0 ? "" : (path.isPartial(reading) ? "~" : "") + size;
        });
  }

  private static boolean isPartial(@Nullable PathFigures path) {
    return path != null
        && Reading.ALL.stream().anyMatch(r -> path.orZero(r) != 0 && path.isPartial(r));
  }

  private static Function<Outline.Row, String> cell(Function<PathFigures, String> text) {
    return row -> row.path() == null ? "" : text.apply(row.path());
  }
}
