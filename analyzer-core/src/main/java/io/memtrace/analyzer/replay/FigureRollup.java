package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.ReadingValues;
import io.memtrace.analyzer.result.Fidelity;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Adds the counters up the tree, into the figures of each path and of the process. */
final class FigureRollup {
  final List<SpaceFigures> spaces = new ArrayList<>();
  final List<PathFigures> paths;
  final Copies copies;

  /** What a path has with all below it, and which of its children have anything to report. */
  private static final class Totals {
    final Map<String, MeasuredValues<Figure>> figures = new LinkedHashMap<>(2);
    final Deque<ReplayPath> children = new ArrayDeque<>(0);
    @Nullable CopyCounters copies;
  }

  private final Fidelity fidelity;
  private final List<String> spaceNames;
  private final Map<String, Integer> spaceSerials = new HashMap<>();
  private final List<Totals> bySerial = new ArrayList<>();
  private final List<PathFigures> listed = new ArrayList<>();
  private int nextIndex;

  FigureRollup(ReplayTree tree, Fidelity fidelity) {
    this.fidelity = fidelity;
    this.spaceNames = tree.spaces.stream().map(ReplaySpace::name).toList();
    tree.paths.forEach(path -> bySerial.add(new Totals()));
    tree.spaces.forEach(this::sumSpace);
    spaces.sort(
        Comparator.comparing(SpaceFigures::totalsOnly).thenComparingLong(space -> -space.height()));
    Totals top = new Totals();
    // A path is made after its parent, so going backwards finishes the children first.
    for (int serial = bySerial.size() - 1; serial >= 0; serial--) {
      ReplayPath path = tree.paths.get(serial);
      Totals totals = bySerial.get(serial);
      Totals above = path.parent == null ? top : bySerial.get(path.parent.name.serial());
      addCopies(path.copies, totals);
      addCopies(totals.copies, above);
      boolean own = path.calls > 0 || path.timed || path.copies != null;
      if (own || !totals.figures.isEmpty() || !totals.children.isEmpty()) {
        above.children.addFirst(path);
      }
    }
    copies = CopyCounters.totalsOf(top.copies);
    top.children.forEach(root -> list(root, -1));
    paths = listed.stream().sorted(Comparator.comparingInt(PathFigures::index)).toList();
  }

  private void sumSpace(ReplaySpace space) {
    spaceSerials.put(space.name(), space.serial);
    Map<PathSpaceCounters, long[]> sums = new HashMap<>();
    long[] process = new long[Figure.ALL.size()];
    for (int i = space.counters.size() - 1; i >= 0; i--) {
      PathSpaceCounters counters = space.counters.get(i);
      long[] sum = Objects.requireNonNullElse(sums.remove(counters), new long[process.length]);
      long[] above =
          counters.parent == null
              ? process
              : sums.computeIfAbsent(counters.parent, unused -> new long[process.length]);
      for (Figure figure : Figure.ALL) {
        sum[figure.ordinal()] += counters.get(figure);
        above[figure.ordinal()] += figure.is(Figure.Trait.ADDITIVE) ? sum[figure.ordinal()] : 0;
      }
      ReplayPath path = counters.path;
      MeasuredValues<Figure> figures =
          new MeasuredValues<>(
              Figure.ALL,
              f -> fidelity.ofPath(space.name(), f, path.name.isFrame(), path.hasBlocks),
              f -> sum[f.ordinal()]);
      if (isUsed(space, figures)) {
        bySerial.get(path.name.serial()).figures.put(space.name(), figures);
      }
    }
    process[Figure.PEAK.ordinal()] = space.peak;
    process[Figure.HIGHEST.ordinal()] = space.peak;
    MeasuredValues<Figure> figures =
        new MeasuredValues<>(
            Figure.ALL, f -> fidelity.ofProcess(space.name(), f), f -> process[f.ordinal()]);
    boolean complete = space.complete && space.faults.bits() == 0;
    if (space.faults.isTracked() && (isUsed(space, figures) || !complete)) {
      boolean hasTop = figures.has(Figure.PEAK) || figures.has(Figure.HIGHEST);
      OptionalLong peakTime = hasTop ? OptionalLong.of(space.peakTime) : OptionalLong.empty();
      spaces.add(new SpaceFigures(space.info, figures, peakTime, complete, space.libraries));
    }
  }

  private boolean isUsed(ReplaySpace space, MeasuredValues<Figure> figures) {
    return Figure.ALL.stream()
        .anyMatch(f -> figures.orZero(f) != 0 && fidelity.ofProcess(space.name(), f));
  }

  private static void addCopies(@Nullable CopyCounters copies, Totals to) {
    for (int way = 0; copies != null && way < copies.calls.length; way++) {
      to.copies = CopyCounters.add(to.copies, way, copies.calls[way], copies.bytes[way]);
    }
  }

  private PathFigures list(ReplayPath path, int parentIndex) {
    int index = nextIndex++;
    Totals totals = bySerial.get(path.name.serial());
    List<PathFigures> children = new ArrayList<>();
    for (ReplayPath child : totals.children) {
      children.add(list(child, index));
    }

    PathFigures figures =
        new PathFigures(
            path.name,
            index,
            parentIndex,
            List.copyOf(children),
            path.calls,
            path.hasBlocks,
            path.timed ? OptionalLong.of(path.durationNanos) : OptionalLong.empty(),
            Collections.unmodifiableMap(totals.figures),
            new MeasuredValues<>(
                path.hasBlocks ? spaceNames : List.of(),
                name -> true,
                name -> path.highWater(spaceSerials.getOrDefault(name, 0))),
            CopyCounters.totalsOf(totals.copies),
            path.readings == null ? ReadingValues.NONE : path.readings.totals());
    listed.add(figures);
    return figures;
  }
}
