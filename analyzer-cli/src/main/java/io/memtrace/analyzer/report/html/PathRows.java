package io.memtrace.analyzer.report.html;

import com.carrotsearch.hppc.IntIntHashMap;
import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.analysis.Direction;
import io.memtrace.analyzer.analysis.Figure;
import io.memtrace.analyzer.analysis.PathFigures;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.Reading;
import io.memtrace.analyzer.analysis.ScopePath;
import io.memtrace.analyzer.report.Text;
import io.memtrace.analyzer.report.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The paths as the page lists them. If there are too many, the lightest children of each path
 * become one row, which has the figures that add up.
 */
final class PathRows {
  private static final List<Figure> ADDING =
      List.of(
          Figure.INITIAL,
          Figure.ALLOCATIONS,
          Figure.ALLOCATED,
          Figure.FREES,
          Figure.FREED,
          Figure.LIVE,
          Figure.LIVE_ALLOCATIONS,
          Figure.AT_PEAK);

  private static final List<Figure> SHOWN =
      Stream.concat(ADDING.stream(), Stream.of(Figure.PEAK, Figure.BLOCK_PEAK, Figure.HWM))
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

  void write(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("paths");
    for (Row row : rows) {
      json.writeStartObject();
      json.writeNumberField("parent", row.parent);
      PathFigures path = row.paths.get(0);
      if (row.paths.stream().allMatch(each -> each.node().isFrame())) {
        json.writeBooleanField("frame", true);
      }
      if (row.folded) {
        json.writeStringField("label", "(" + Units.count(row.paths.size()) + " smaller)");
        json.writeBooleanField("folded", true);
      } else {
        json.writeStringField("label", Text.label(path.label()));
        nonZero("calls", path.calls(), json);
        nonZero("duration", path.duration().orElse(0), json);
        readings(path, json);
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
    measures.add(path -> path.copies().bytes());
    for (Reading reading : List.of(Reading.CPU_DELTA, Reading.GPU_DELTA, Reading.HEAP_ALLOCATED)) {
      measures.add(path -> Math.abs(path.readings().get(reading)));
    }
    for (Figure figure : List.of(Figure.PEAK, Figure.LIVE, Figure.ALLOCATED)) {
      process.spaces().forEach(space -> measures.add(path -> path.in(space.name()).get(figure)));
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
      PathFigures parent = paths.get(i).parent();
      if (parent != null) {
        weights[parent.index()] = Math.max(weights[parent.index()], weights[i]);
      }
    }
    return weights;
  }

  private static void readings(PathFigures path, JsonGenerator json) throws IOException {
    for (Reading reading : Reading.values()) {
      if (path.readings().has(reading)) {
        json.writeNumberField(reading.key(), path.readings().get(reading));
        if (path.readings().callsWith(reading) < path.calls()) {
          json.writeBooleanField(reading.key() + "_partial", true);
        }
      }
    }
  }

  private static void spaces(Row row, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("spaces");
    for (String space :
        row.paths.stream().flatMap(path -> path.spaces().keySet().stream()).distinct().toList()) {
      json.writeObjectFieldStart(key(space));
      for (Figure figure : row.folded ? ADDING : SHOWN) {
        nonZero(figure.key(), sum(row, path -> path.in(space).get(figure)), json);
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
    if (sum(row, path -> path.copies().bytes()) == 0) {
      return;
    }
    json.writeObjectFieldStart("copies");
    for (Direction direction : Direction.values()) {
      long calls = sum(row, path -> path.copies().calls(direction));
      if (calls != 0) {
        json.writeObjectFieldStart(direction.key());
        json.writeNumberField("calls", calls);
        json.writeNumberField("bytes", sum(row, path -> path.copies().bytes(direction)));
        json.writeEndObject();
      }
    }
    json.writeEndObject();
  }

  private static long sum(Row row, ToLongFunction<PathFigures> value) {
    long sum = 0;
    for (PathFigures path : row.paths) {
      sum += value.applyAsLong(path);
    }
    return sum;
  }

  private static void nonZero(String key, long value, JsonGenerator json) throws IOException {
    if (value != 0) {
      json.writeNumberField(key, value);
    }
  }
}
