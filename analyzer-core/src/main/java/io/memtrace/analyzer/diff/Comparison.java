package io.memtrace.analyzer.diff;

import io.memtrace.analyzer.diff.Change.Status;
import io.memtrace.analyzer.diff.Change.Values;
import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the values that differ between two processes, and between their paths. */
final class Comparison {
  /** The first three also move when only other paths change. */
  private static final Set<Figure> LEFT_OUT =
      Set.of(Figure.HWM, Figure.AT_PEAK, Figure.AT_HIGHEST, Figure.RETAINED);

  private static final List<Reading> READINGS =
      List.of(Reading.CPU_DELTA, Reading.GPU_DELTA, Reading.HEAP_ALLOCATED);
  private static final OptionalLong ZERO = OptionalLong.of(0);

  private record Ranked(Change change, long size, long count) {}

  private final ProcessFigures before;
  private final ProcessFigures after;
  private final List<Reading> readings;

  Comparison(ProcessFigures before, ProcessFigures after) {
    this.before = before;
    this.after = after;
    this.readings = usesReadings(before, after) ? READINGS : List.of();
  }

  /** Readings differ from run to run, so they count only where no call was reported. */
  static boolean usesReadings(ProcessFigures before, ProcessFigures after) {
    return before.perCallSpaces().isEmpty() && after.perCallSpaces().isEmpty();
  }

  static boolean isComparable(ProcessFigures before, ProcessFigures after, String space) {
    return before.fidelity().totalsOnly().contains(space)
        == after.fidelity().totalsOnly().contains(space);
  }

  Change ofProcess() {
    return new Change(
        null,
        Status.CHANGED,
        Map.of(),
        spaces(totals(before), totals(after)),
        copies(before.copies(), after.copies()),
        false);
  }

  /** Largest change first. */
  List<Change> ofPaths() {
    List<Change> found = new ArrayList<>();
    compare(before.roots(), after.roots(), found);
    return found.stream()
        .map(change -> new Ranked(change, change.largest(true), change.largest(false)))
        .sorted(Comparator.comparingLong(Ranked::size).thenComparingLong(Ranked::count).reversed())
        .map(Ranked::change)
        .toList();
  }

  private void compare(List<PathFigures> old, List<PathFigures> now, List<Change> found) {
    Map<String, PathFigures> unmatched = new LinkedHashMap<>();
    old.forEach(path -> unmatched.putIfAbsent(path.label(), path));
    now.forEach(path -> compare(path.node(), unmatched.remove(path.label()), path, found));
    unmatched.values().forEach(path -> compare(path.node(), path, null, found));
  }

  private void compare(
      ScopePath node, @Nullable PathFigures old, @Nullable PathFigures now, List<Change> found) {
    Map<String, Values> own = new LinkedHashMap<>();
    put(own, "calls", old == null ? 0 : old.calls(), now == null ? 0 : now.calls(), false);
    for (Reading reading : readings) {
      OptionalLong was = old == null ? ZERO : old.ofEveryCall(reading);
      OptionalLong is = now == null ? ZERO : now.ofEveryCall(reading);
      if (was.isPresent() && is.isPresent()) {
        put(own, reading.toString(), was.getAsLong(), is.getAsLong(), true);
      }
    }
    Status kept = now == null ? Status.REMOVED : Status.CHANGED;
    Change change =
        new Change(
            node,
            old == null ? Status.ADDED : kept,
            Collections.unmodifiableMap(own),
            spaces(old == null ? Map.of() : old.spaces(), now == null ? Map.of() : now.spaces()),
            copies(
                old == null ? Copies.NONE : old.copies(), now == null ? Copies.NONE : now.copies()),
            Stream.of(old, now).anyMatch(side -> side != null && !side.estimated().isEmpty()));
    boolean onlyTotals =
        (old == null || before.hasOnlyTotals(old)) && (now == null || after.hasOnlyTotals(now));
    if (!change.isEmpty() && !(onlyTotals && change.spaces().isEmpty())) {
      found.add(change);
    }
    compare(
        old == null ? List.of() : old.children(), now == null ? List.of() : now.children(), found);
  }

  private Map<String, Map<String, Values>> spaces(
      Map<String, MeasuredValues<Figure>> old, Map<String, MeasuredValues<Figure>> now) {
    Map<String, Map<String, Values>> spaces = new LinkedHashMap<>();
    for (String name : Stream.concat(now.keySet().stream(), old.keySet().stream()).toList()) {
      Map<String, Values> changed = new LinkedHashMap<>();
      for (Figure figure : isComparable(before, after, name) ? Figure.ALL : List.<Figure>of()) {
        OptionalLong was = find(before, name, old.get(name), figure);
        OptionalLong is = find(after, name, now.get(name), figure);
        if (was.isPresent() && is.isPresent() && !LEFT_OUT.contains(figure)) {
          put(changed, figure.toString(), was.getAsLong(), is.getAsLong(), figure.isSize());
        }
      }
      spaces.put(name, Collections.unmodifiableMap(changed));
    }
    spaces.values().removeIf(Map::isEmpty);
    return Collections.unmodifiableMap(spaces);
  }

  /** In a space that was never used, whatever the recording can measure is zero. */
  private static OptionalLong find(
      ProcessFigures process,
      String space,
      @Nullable MeasuredValues<Figure> figures,
      Figure figure) {
    boolean measurable = process.fidelity().ofPath(space, figure, false, true);
    return figures != null ? figures.find(figure) : measurable ? ZERO : OptionalLong.empty();
  }

  private static Map<String, Map<String, Values>> copies(Copies old, Copies now) {
    Map<String, Map<String, Values>> copies = new LinkedHashMap<>();
    for (Direction way : Direction.ALL) {
      Map<String, Values> both = new LinkedHashMap<>();
      put(both, "calls", old.calls().orZero(way), now.calls().orZero(way), false);
      put(both, "bytes", old.bytes().orZero(way), now.bytes().orZero(way), true);
      copies.put(way.toString(), Collections.unmodifiableMap(both));
    }
    copies.values().removeIf(Map::isEmpty);
    return Collections.unmodifiableMap(copies);
  }

  static void put(Map<String, Values> changed, String key, long was, long is, boolean isSize) {
    if (was != is) {
      changed.put(key, new Values(was, is, isSize));
    }
  }

  private static Map<String, MeasuredValues<Figure>> totals(ProcessFigures process) {
    Map<String, MeasuredValues<Figure>> totals = new LinkedHashMap<>();
    process.spaces().forEach(space -> totals.put(space.name(), space.figures()));
    return totals;
  }
}
