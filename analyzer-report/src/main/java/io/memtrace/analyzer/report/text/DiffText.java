package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.diff.Change;
import io.memtrace.analyzer.diff.Diff;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.report.page.Table;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What changed, for a person: the process's totals, and then each path with its main figures. */
public final class DiffText {
  private static final int PATHS = 25;
  private static final int LIBRARIES = 8;

  /** These mostly repeat the others, so they are shown only when nothing else changed. */
  private static final Set<String> SECONDARY =
      Set.of("initial", "frees", "freed", "delta", "live_allocations", "block_peak");

  /** A line of the table. One that names a path has no values. */
  private record Row(String text, Change.@Nullable Values values) {}

  private DiffText() {}

  public static void write(Diff diff, Options options, OutputStream out) throws IOException {

    Page page = new Page(options.style());
    introduce("Before: ", diff.before(), page);
    introduce("After:  ", diff.after(), page);
    page.gap();
    page.paragraph(summary(diff));
    if (!diff.notCompared().isEmpty()) {
      page.note(
          "Not compared, since only one side tracked it: "
              + String.join(", ", diff.notCompared())
              + ".");
    }

    List<Row> rows = new ArrayList<>();
    int shown = Math.min(diff.paths().size(), options.all() ? Integer.MAX_VALUE : PATHS);
    Stream.concat(Stream.of(diff.process()), diff.paths().stream().limit(shown))
        .filter(change -> !change.isEmpty())
        .forEach(change -> rows.addAll(rows(change, options.all())));
    diff.libraries()
        .forEach(
            (space, libraries) -> {
              rows.add(new Row("live in " + Text.label(space) + ", by library", null));
              libraries.entrySet().stream()
                  .limit(options.all() ? Integer.MAX_VALUE : LIBRARIES)
                  .forEach(
                      library ->
                          rows.add(
                              new Row("  " + Text.label(library.getKey()), library.getValue())));
            });
    if (!rows.isEmpty()) {
      page.gap();
      new Table<Row>("", Row::text)
          .keepingEnd()
          .column("Before", 1, row -> cell(row, Change.Values::before, false))
          .column("After", 2, row -> cell(row, Change.Values::after, false))
          .column("Change", 3, row -> cell(row, Change.Values::change, true))
          .print(rows, page);
    }
    if (shown < diff.paths().size()) {
      page.note(
          Units.count(diff.paths().size() - shown, "smaller change") + " not shown. Use --all.");
    }
    page.writeTo(out);
  }

  private static void introduce(String side, ProcessFigures process, Page page) {
    page.paragraph(side + Caveats.headline(process));
    Caveats.lines(process).forEach(page::warning);
  }

  private static String summary(Diff diff) {
    String counts =
        Stream.of(Change.Status.values())
            .map(
                status ->
                    Units.count(diff.paths().stream().filter(c -> c.status() == status).count())
                        + " "
                        + Text.key(status))
            .collect(Collectors.joining(", "));
    return (diff.paths().isEmpty() ? "No path differs." : "Paths: " + counts + ".")
        + (diff.usesReadings()
            ? " Neither has an allocation"
                + (diff.before().spaces().isEmpty() && diff.after().spaces().isEmpty()
                    ? ""
                    : " outside totals-only spaces")
                + ", so readings are compared; they vary from run to run."
            : "");
  }

  private static List<Row> rows(Change change, boolean all) {
    ScopePath path = change.path();
    List<Row> rows = new ArrayList<>();
    String name = path == null ? "whole process" : Text.path(path);
    rows.add(new Row(path == null ? name : name + " (" + Text.key(change.status()) + ")", null));
    add("", change.own(), rows);
    for (Map.Entry<String, Map<String, Change.Values>> space : change.spaces().entrySet()) {
      Map<String, Change.Values> figures = new LinkedHashMap<>(space.getValue());
      if (!all && !SECONDARY.containsAll(figures.keySet())) {
        figures.keySet().removeAll(SECONDARY);
      }
      add(Text.label(space.getKey()) + " ", figures, rows);
    }
    change.copies().forEach((direction, totals) -> add(direction + ".", totals, rows));
    return rows;
  }

  private static void add(String prefix, Map<String, Change.Values> changed, List<Row> rows) {
    changed.forEach((key, values) -> rows.add(new Row("  " + prefix + key, values)));
  }

  private static String cell(Row row, ToLongFunction<Change.Values> which, boolean signed) {
    Change.Values values = row.values;
    if (values == null) {
      return "";
    }
    long value = which.applyAsLong(values);
    return (signed && value > 0 ? "+" : "")
        + (values.isSize() ? Units.size(value) : Units.count(value));
  }
}
