package io.memtrace.analyzer.report.html;

import com.carrotsearch.hppc.IntIntHashMap;
import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.report.json.CommonKeys;
import io.memtrace.analyzer.report.json.Json;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * The paths as the page lists them. If there are too many, the lightest children of each path
 * become one row, which has the figures that add up.
 */
final class PathRows {
  /** The page works out a delta itself, and shows what was retained nowhere. */
  private static final List<Figure> SHOWN =
      Figure.ALL.stream()
          .filter(figure -> figure != Figure.DELTA && figure != Figure.RETAINED)
          .sorted(Comparator.comparing(figure -> !figure.is(Figure.Trait.ADDITIVE)))
          .toList();

  private static final int TOP = -1;

  private record Row(int parent, List<PathFigures> paths, boolean folded) {}

  private final List<Row> rows = new ArrayList<>();
  private final IntIntHashMap rowBySerial = new IntIntHashMap();
  private final boolean[] kept;

  PathRows(ProcessFigures process, int limit) {
    kept = new boolean[process.paths().size()];
    double[] weights = kept.length > limit ? weigh(process) : new double[kept.length];
    // The sort is stable and no child outweighs its parent, so a parent is kept before it.
    process.paths().stream()
        .sorted(Comparator.comparingDouble(path -> -weights[path.index()]))
        .limit(limit)
        .forEach(path -> kept[path.index()] = true);
    add(process.roots(), TOP);
  }

  /** The row of a path, by its {@link ScopePath#serial}; -1 if it has nothing to report. */
  int of(int serial) {
    return rowBySerial.getOrDefault(serial, TOP);
  }

  void write(SiteRows sites, GrowingPaths growth, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("paths");
    for (Row row : rows) {
      json.writeStartObject();
      json.writeNumberField("parent", row.parent);
      PathFigures path = row.paths.get(0);
      Json.flag("frame", row.paths.stream().allMatch(each -> each.node().isFrame()), json);
      int site = sites.ofFrame(of(path.node().serial()));
      if (site != SiteRows.NONE) {
        json.writeNumberField("site", site);
      }
      if (row.folded) {
        json.writeStringField("label", "(" + Units.count(row.paths.size()) + " smaller)");
        json.writeBooleanField("folded", true);
      } else {
        json.writeStringField("label", Text.label(path.label()));
        nonZero("calls", path.calls(), json);
        nonZero("duration", path.duration().orElse(0), json);
        readings(path, json);
        if (!growth.of(path.node()).isEmpty()) {
          json.writePOJOField("growing", growth.of(path.node()));
        }
      }
      spaces(row, json);
      copies(row, json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void add(List<PathFigures> siblings, int parent) {
    List<PathFigures> folded = new ArrayList<>();
    for (PathFigures path : siblings) {
      if (kept[path.index()]) {
        rowBySerial.put(path.node().serial(), rows.size());
        rows.add(new Row(parent, List.of(path), false));
        add(path.children(), rows.size() - 1);
      } else {
        folded.add(path);
      }
    }
    // Stack frames count as their path's own, and other paths do not, so they cannot share a row.
    for (boolean frames : new boolean[] {false, true}) {
      List<PathFigures> group = folded.stream().filter(p -> p.node().isFrame() == frames).toList();
      if (!group.isEmpty()) {
        fold(group, rows.size());
        rows.add(new Row(parent, group, true));
      }
    }
  }

  private void fold(List<PathFigures> paths, int row) {
    for (PathFigures path : paths) {
      rowBySerial.put(path.node().serial(), row);
      fold(path.children(), row);
    }
  }

  /** By index: the largest share of any total that a path, or one below it, has. */
  private static double[] weigh(ProcessFigures process) {
    List<ToLongFunction<PathFigures>> measures = new ArrayList<>();
    measures.add(path -> path.copies().bytes().sum());
    for (Reading reading : List.of(Reading.CPU_DELTA, Reading.GPU_DELTA, Reading.HEAP_ALLOCATED)) {
      measures.add(path -> Math.abs(path.orZero(reading)));
    }
    for (Figure figure : List.of(Figure.PEAK, Figure.HIGHEST, Figure.LIVE, Figure.ALLOCATED)) {
      process.spaces().forEach(space -> measures.add(path -> path.orZero(space.name(), figure)));
    }
    List<PathFigures> paths = process.paths();
    double[] weights = new double[paths.size()];
    for (ToLongFunction<PathFigures> measure : measures) {
      double whole = Math.max(1, process.roots().stream().mapToLong(measure).sum());
      for (PathFigures path : paths) {
        weights[path.index()] = Math.max(weights[path.index()], measure.applyAsLong(path) / whole);
      }
    }
    for (int i = paths.size() - 1; i >= 0; i--) {
      int parent = paths.get(i).parentIndex();
      if (parent >= 0) {
        weights[parent] = Math.max(weights[parent], weights[i]);
      }
    }
    return weights;
  }

  private static void readings(PathFigures path, JsonGenerator json) throws IOException {
    for (Reading reading : Reading.values()) {
      Json.number(reading.toString(), path.readings().values().find(reading), json);
      if (path.readings().values().has(reading) && path.isPartial(reading)) {
        json.writeBooleanField(reading + "_partial", true);
      }
    }
  }

  private static void spaces(Row row, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("spaces");
    for (String space :
        row.paths.stream().flatMap(path -> path.spaces().keySet().stream()).distinct().toList()) {
      json.writeObjectFieldStart(key(space));
      if (row.paths.stream().anyMatch(path -> path.isEstimated(space))) {
        json.writeNumberField("estimated", 1);
      }
      for (Figure figure : SHOWN) {
        if (!row.folded || figure.is(Figure.Trait.ADDITIVE)) {
          nonZero(figure.toString(), sum(row, path -> path.orZero(space, figure)), json);
        }
      }
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  /**
   * The prefix keeps a space named like a property of every object, such as "constructor", apart.
   */
  static String key(String space) {
    return "$" + space;
  }

  private static void copies(Row row, JsonGenerator json) throws IOException {
    ToLongFunction<Direction> calls = way -> sum(row, path -> path.copies().calls().orZero(way));
    ToLongFunction<Direction> bytes = way -> sum(row, path -> path.copies().bytes().orZero(way));
    Predicate<Direction> used = way -> calls.applyAsLong(way) != 0;
    if (sum(row, path -> path.copies().bytes().sum()) != 0) {
      CommonKeys.copies(
          new Copies(
              new MeasuredValues<>(Direction.ALL, used, calls),
              new MeasuredValues<>(Direction.ALL, used, bytes)),
          json);
    }
  }

  private static long sum(Row row, ToLongFunction<PathFigures> value) {
    return row.paths.stream().mapToLong(value).sum();
  }

  private static void nonZero(String key, long value, JsonGenerator json) throws IOException {
    if (value != 0) {
      json.writeNumberField(key, value);
    }
  }
}
