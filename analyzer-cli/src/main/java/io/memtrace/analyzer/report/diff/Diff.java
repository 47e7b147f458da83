package io.memtrace.analyzer.report.diff;

import io.memtrace.analyzer.analysis.Copies;
import io.memtrace.analyzer.analysis.Direction;
import io.memtrace.analyzer.analysis.Figure;
import io.memtrace.analyzer.analysis.MeasuredValues;
import io.memtrace.analyzer.analysis.PathFigures;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.Reading;
import io.memtrace.analyzer.analysis.ScopePath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two processes, compared path by path. A figure that either did not measure is left out. */
final class Diff {
  /** A path's {@code hwm} and {@code at_peak} also move when only other paths change. */
  private static final List<Figure> FIGURES =
      Stream.of(Figure.values()).filter(f -> f != Figure.HWM && f != Figure.AT_PEAK).toList();

  private static final List<Reading> READINGS =
      List.of(Reading.CPU_DELTA, Reading.GPU_DELTA, Reading.HEAP_ALLOCATED);

  final ProcessFigures before;
  final ProcessFigures after;
  final Change process;

  /** Largest change first. */
  final List<Change> paths;

  Diff(ProcessFigures before, ProcessFigures after) {
    this.before = before;
    this.after = after;
    process =
        new Change(
            null,
            Change.Status.CHANGED,
            Map.of(),
            spaces(totals(before), totals(after)),
            copies(before.copies(), after.copies()));

    record Ranked(Change change, long size, long count) {}
    List<Change> found = new ArrayList<>();
    compare(before.roots(), after.roots(), found);
    paths =
        found.stream()
            .map(change -> new Ranked(change, change.largest(true), change.largest(false)))
            .sorted(
                Comparator.comparingLong(Ranked::size).thenComparingLong(Ranked::count).reversed())
            .map(Ranked::change)
            .toList();
  }

  /** Readings differ from run to run, so they count only where there is nothing exact. */
  boolean usesReadings() {
    return before.spaces().isEmpty() && after.spaces().isEmpty();
  }

  private void compare(List<PathFigures> old, List<PathFigures> now, List<Change> found) {
    Map<String, PathFigures> unmatched = new LinkedHashMap<>();
    old.forEach(path -> unmatched.putIfAbsent(path.label(), path));
    now.forEach(path -> compare(path.node(), unmatched.remove(path.label()), path, found));
    unmatched.values().forEach(path -> compare(path.node(), path, null, found));
  }

  private void compare(
      ScopePath node, @Nullable PathFigures old, @Nullable PathFigures now, List<Change> found) {
    Map<String, Change.Values> own = new LinkedHashMap<>();
    put(own, "calls", old == null ? 0 : old.calls(), now == null ? 0 : now.calls(), false);
    for (Reading reading : usesReadings() ? READINGS : List.<Reading>of()) {
      OptionalLong was = old == null ? OptionalLong.of(0) : old.ofEveryCall(reading);
      OptionalLong is = now == null ? OptionalLong.of(0) : now.ofEveryCall(reading);
      if (was.isPresent() && is.isPresent()) {
        put(own, reading.key(), was.getAsLong(), is.getAsLong(), true);
      }
    }
    Change change =
        new Change(
            node,
            old == null
                ? Change.Status.ADDED
                : now == null ? Change.Status.REMOVED : Change.Status.CHANGED,
            own,
            spaces(old == null ? Map.of() : old.spaces(), now == null ? Map.of() : now.spaces()),
            copies(old == null ? null : old.copies(), now == null ? null : now.copies()));
    if (!change.isEmpty()) {
      found.add(change);
    }
    compare(
        old == null ? List.of() : old.children(), now == null ? List.of() : now.children(), found);
  }

  private Map<String, Map<String, Change.Values>> spaces(
      Map<String, MeasuredValues> old, Map<String, MeasuredValues> now) {
    Set<String> names = new LinkedHashSet<>(now.keySet());
    names.addAll(old.keySet());
    Map<String, Map<String, Change.Values>> spaces = new LinkedHashMap<>();
    for (String name : names) {
      Map<String, Change.Values> changed = new LinkedHashMap<>();
      for (Figure figure : FIGURES) {
        if (knows(before, old.get(name), figure) && knows(after, now.get(name), figure)) {
          long was = old.getOrDefault(name, MeasuredValues.NONE).get(figure);
          long is = now.getOrDefault(name, MeasuredValues.NONE).get(figure);
          put(changed, figure.key(), was, is, figure.isSize());
        }
      }
      if (!changed.isEmpty()) {
        spaces.put(name, changed);
      }
    }
    return spaces;
  }

  /** In a space that it never used, a path's figures are known to be zero. */
  private static boolean knows(
      ProcessFigures process, @Nullable MeasuredValues figures, Figure figure) {
    boolean isPeak = figure == Figure.PEAK || figure == Figure.BLOCK_PEAK;
    return figures != null ? figures.has(figure) : !(isPeak && process.light());
  }

  private static Map<String, Map<String, Change.Values>> copies(
      @Nullable Copies old, @Nullable Copies now) {
    Map<String, Map<String, Change.Values>> copies = new LinkedHashMap<>();
    for (Direction way : Direction.values()) {
      Map<String, Change.Values> both = new LinkedHashMap<>();
      put(both, "calls", old == null ? 0 : old.calls(way), now == null ? 0 : now.calls(way), false);
      put(both, "bytes", old == null ? 0 : old.bytes(way), now == null ? 0 : now.bytes(way), true);
      if (!both.isEmpty()) {
        copies.put(way.key(), both);
      }
    }
    return copies;
  }

  private static void put(
      Map<String, Change.Values> changed, String key, long was, long is, boolean isSize) {
    if (was != is) {
      changed.put(key, new Change.Values(was, is, isSize));
    }
  }

  private static Map<String, MeasuredValues> totals(ProcessFigures process) {
    Map<String, MeasuredValues> totals = new LinkedHashMap<>();
    process.spaces().forEach(space -> totals.put(space.name(), space.figures()));
    return totals;
  }
}
