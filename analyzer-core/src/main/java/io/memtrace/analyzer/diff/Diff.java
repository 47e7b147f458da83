package io.memtrace.analyzer.diff;

import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ReadingValues;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Two processes, compared path by path. A figure that either did not measure is left out.
 *
 * @param paths largest change first
 */
public record Diff(
    ProcessFigures before, ProcessFigures after, Change process, List<Change> paths) {
  /** The first two also move when only other paths change. */
  private static final Set<Figure> LEFT_OUT = Set.of(Figure.HWM, Figure.AT_PEAK, Figure.RETAINED);

  private static final List<Reading> READINGS =
      List.of(Reading.CPU_DELTA, Reading.GPU_DELTA, Reading.HEAP_ALLOCATED);

  public static Diff of(ProcessFigures before, ProcessFigures after) {
    Change process =
        new Change(
            null,
            Change.Status.CHANGED,
            Map.of(),
            spaces(
                Stream.concat(after.spaces().stream(), before.spaces().stream())
                    .map(SpaceFigures::name),
                (space, figure) -> before.figure(null, space, figure),
                (space, figure) -> after.figure(null, space, figure)),
            copies(before.copies(), after.copies()));
    record Ranked(Change change, long size, long count) {}
    List<Change> found = new ArrayList<>();
    new Diff(before, after, process, List.of()).compare(before.roots(), after.roots(), found);
    List<Change> paths =
        found.stream()
            .map(change -> new Ranked(change, change.largest(true), change.largest(false)))
            .sorted(
                Comparator.comparingLong(Ranked::size).thenComparingLong(Ranked::count).reversed())
            .map(Ranked::change)
            .toList();
    return new Diff(before, after, process, paths);
  }

  /** Readings differ from run to run, so they count only where there is nothing exact. */
  public boolean usesReadings() {
    return before.spaces().isEmpty() && after.spaces().isEmpty();
  }

  private void compare(List<PathFigures> old, List<PathFigures> now, List<Change> found) {
    Map<String, PathFigures> unmatched = new LinkedHashMap<>();
    old.forEach(path -> unmatched.putIfAbsent(path.label(), path));
    for (PathFigures path : now) {
      PathFigures was = unmatched.remove(path.label());
      compare(
          was == null ? unused(path) : was,
          path,
          was == null ? Change.Status.ADDED : Change.Status.CHANGED,
          found);
    }
    unmatched.values().forEach(path -> compare(path, unused(path), Change.Status.REMOVED, found));
  }

  private void compare(PathFigures old, PathFigures now, Change.Status status, List<Change> found) {
    Map<String, Change.Values> own = new LinkedHashMap<>();
    put(own, "calls", OptionalLong.of(old.calls()), OptionalLong.of(now.calls()), false);
    for (Reading reading : usesReadings() ? READINGS : List.<Reading>of()) {
      put(own, reading.toString(), old.ofEveryCall(reading), now.ofEveryCall(reading), true);
    }
    Change change =
        new Change(
            now.node(),
            status,
            Collections.unmodifiableMap(own),
            spaces(
                Stream.concat(now.spaces().keySet().stream(), old.spaces().keySet().stream()),
                (space, figure) -> before.figure(in(space, old), space, figure),
                (space, figure) -> after.figure(in(space, now), space, figure)),
            copies(old.copies(), now.copies()));
    if (!change.isEmpty()) {
      found.add(change);
    }
    compare(old.children(), now.children(), found);
  }

  private static PathFigures in(String space, PathFigures path) {
    return path.spaces().containsKey(space) ? path : unused(path);
  }

  /** Stands in for a path that one side lacks, there or in one space: all of it is zero. */
  private static PathFigures unused(PathFigures path) {
    MeasuredValues<Reading> zeros = new MeasuredValues<>(Reading.ALL, any -> true, any -> 0);
    return new PathFigures(
        path.node(),
        -1,
        -1,
        List.of(),
        0,
        true,
        OptionalLong.empty(),
        Map.of(),
        MeasuredValues.none(),
        Copies.NONE,
        new ReadingValues(zeros, zeros, 0));
  }

  private static Map<String, Map<String, Change.Values>> spaces(
      Stream<String> names,
      BiFunction<String, Figure, OptionalLong> old,
      BiFunction<String, Figure, OptionalLong> now) {
    Map<String, Map<String, Change.Values>> spaces = new LinkedHashMap<>();
    for (String name : names.distinct().toList()) {
      Map<String, Change.Values> changed = new LinkedHashMap<>();
      for (Figure figure : Figure.ALL) {
        if (!LEFT_OUT.contains(figure)) {
          put(
              changed,
              figure.toString(),
              old.apply(name, figure),
              now.apply(name, figure),
              !figure.is(Figure.Trait.COUNT));
        }
      }
      spaces.put(name, Collections.unmodifiableMap(changed));
    }
    spaces.values().removeIf(Map::isEmpty);
    return Collections.unmodifiableMap(spaces);
  }

  private static Map<String, Map<String, Change.Values>> copies(Copies old, Copies now) {
    Map<String, Map<String, Change.Values>> copies = new LinkedHashMap<>();
    for (Direction way : Direction.ALL) {
      Map<String, Change.Values> both = new LinkedHashMap<>();
      both.put("calls", new Change.Values(old.calls().orZero(way), now.calls().orZero(way), false));
      both.put("bytes", new Change.Values(old.bytes().orZero(way), now.bytes().orZero(way), true));
      both.values().removeIf(values -> values.change() == 0);
      copies.put(way.toString(), Collections.unmodifiableMap(both));
    }
    copies.values().removeIf(Map::isEmpty);
    return Collections.unmodifiableMap(copies);
  }

  private static void put(
      Map<String, Change.Values> changed,
      String key,
      OptionalLong was,
      OptionalLong is,
      boolean isSize) {
    if (was.isPresent() && is.isPresent() && !was.equals(is)) {
      changed.put(key, new Change.Values(was.getAsLong(), is.getAsLong(), isSize));
    }
  }
}
