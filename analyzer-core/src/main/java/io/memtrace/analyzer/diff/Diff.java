package io.memtrace.analyzer.diff;

import io.memtrace.analyzer.diff.Change.Status;
import io.memtrace.analyzer.diff.Change.Values;
import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ScopePath;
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
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two processes, compared path by path. A figure that either did not measure is left out, and so is
 * a totals-only space that either did not track.
 *
 * @param paths largest change first
 */
public record Diff(
    ProcessFigures before, ProcessFigures after, Change process, List<Change> paths) {
  /** The first three also move when only other paths change. */
  private static final Set<Figure> LEFT_OUT =
      Set.of(Figure.HWM, Figure.AT_PEAK, Figure.AT_HIGHEST, Figure.RETAINED);

  private static final List<Reading> READINGS =
      List.of(Reading.CPU_DELTA, Reading.GPU_DELTA, Reading.HEAP_ALLOCATED);
  private static final OptionalLong ZERO = OptionalLong.of(0);

  public static Diff of(ProcessFigures before, ProcessFigures after) {
    Map<String, Map<String, Values>> spaces = spaces(before, totals(before), after, totals(after));
    Change process =
        new Change(
            null, Status.CHANGED, Map.of(), spaces, copies(before.copies(), after.copies()), false);
    record Ranked(Change change, long size, long count) {}
    List<Change> found = new ArrayList<>();
    new Diff(before, after, process, List.of()).compare(before.roots(), after.roots(), found);
    Stream<Ranked> ranked =
        found.stream().map(c -> new Ranked(c, c.largest(true), c.largest(false)));
    Comparator<Ranked> order =
        Comparator.comparingLong(Ranked::size).thenComparingLong(Ranked::count);
    return new Diff(
        before, after, process, ranked.sorted(order.reversed()).map(Ranked::change).toList());
  }

  /** The live bytes of the native libraries that differ, by space and then by name. */
  public Map<String, Map<String, Values>> libraries() {
    Map<String, Map<String, Values>> spaces = new TreeMap<>();
    for (String space : after.fidelity().totalsOnly()) {
      Libraries old = before.space(space).map(SpaceFigures::libraries).orElse(Libraries.NONE);
      Libraries now = after.space(space).map(SpaceFigures::libraries).orElse(Libraries.NONE);
      Map<String, Values> changed = new LinkedHashMap<>();
      Stream.concat(now.holding().stream(), old.holding().stream())
          .map(Libraries.Library::name)
          .sorted(Comparator.comparingLong(name -> -Math.abs(now.liveOf(name) - old.liveOf(name))))
          .forEach(name -> put(changed, name, old.liveOf(name), now.liveOf(name), true));
      if (!changed.isEmpty() && isComparable(before, after, space)) {
        spaces.put(space, changed);
      }
    }
    return spaces;
  }

  /** How the sites differ, in the spaces in which neither side lacks them. */
  public List<SiteChange> sites() {
    return SiteChange.between(before, after, spacesWithSites());
  }

  public List<String> spacesWithSites() {
    return Stream.concat(before.spaces().stream(), after.spaces().stream())
        .map(SpaceFigures::name)
        .distinct()
        .filter(space -> isComparable(before, after, space))
        .filter(space -> !before.lacksSites(space) && !after.lacksSites(space))
        .toList();
  }

  /** The spaces that one side has, and the other did not track. */
  public List<String> notCompared() {
    return Stream.concat(before.spaces().stream(), after.spaces().stream())
        .map(SpaceFigures::name)
        .filter(space -> !isComparable(before, after, space))
        .distinct()
        .toList();
  }

  /** Readings differ from run to run, so they count only where no call was reported. */
  public boolean usesReadings() {
    return before.perCallSpaces().isEmpty() && after.perCallSpaces().isEmpty();
  }

  private static boolean isComparable(ProcessFigures before, ProcessFigures after, String space) {
    return before.fidelity().totalsOnly().contains(space)
        == after.fidelity().totalsOnly().contains(space);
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
    for (Reading reading : usesReadings() ? READINGS : List.<Reading>of()) {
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
            spaces(
                before,
                old == null ? Map.of() : old.spaces(),
                after,
                now == null ? Map.of() : now.spaces()),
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

  private static Map<String, Map<String, Values>> spaces(
      ProcessFigures before,
      Map<String, MeasuredValues<Figure>> old,
      ProcessFigures after,
      Map<String, MeasuredValues<Figure>> now) {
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

  private static void put(
      Map<String, Values> changed, String key, long was, long is, boolean isSize) {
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
