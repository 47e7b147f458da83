package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.ReadingValues;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.result.Fidelity;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the counters up the tree, into the figures of each path and of the process. */
final class FigureRollup {
  private static final int NONE = -1;
  private static final MeasuredValues<String> NO_MARKS = MeasuredValues.none();

  final List<SpaceFigures> spaces = new ArrayList<>();
  final List<PathFigures> paths;
  final Copies copies;

  private final Fidelity fidelity;
  private final List<String> spaceNames;
  private final Map<String, Integer> spaceSerials = new HashMap<>();
  private final ReplayTree tree;

  // These are by serial. There may be a million frames, so none gets an object that it can share.
  private final List<Map<String, MeasuredValues<Figure>>> figuresOf;
  private final Map<Integer, CopyCounters> copiesOf = new HashMap<>();

  /** They link the children that have anything to report, and end with {@link #NONE}. */
  private final int[] firstChild;

  private final int[] nextSibling;

  private final List<@Nullable PathFigures> listed = new ArrayList<>();

  /** {@code summed} runs once the counters of frames are no longer needed. */
  FigureRollup(ReplayTree tree, Fidelity fidelity, Runnable summed) {
    this.fidelity = fidelity;
    this.spaceNames = tree.spaces.stream().map(ReplaySpace::name).toList();
    this.tree = tree;
    int top = tree.nodes.size();
    figuresOf = new ArrayList<>(Collections.nCopies(top, Map.of()));
    firstChild = new int[top + 1];
    nextSibling = new int[top];
    Arrays.fill(firstChild, NONE);
    tree.spaces.forEach(this::sumSpace);
    summed.run();
    spaces.sort(
        Comparator.comparing(SpaceFigures::totalsOnly).thenComparingLong(space -> -space.height()));

    // A path is made after its parent, so going backwards finishes the children first.
    for (int serial = top - 1; serial >= 0; serial--) {
      ReplayPath path = countsOf(serial);
      ScopePath parent = path.name.parent();
      int above = parent == null ? top : parent.serial();
      addCopies(path.copies, serial);
      addCopies(copiesOf.get(serial), above);
      boolean own = path.calls > 0 || path.timed || path.copies != null;
      if (own || !figuresOf.get(serial).isEmpty() || firstChild[serial] != NONE) {
        nextSibling[serial] = firstChild[above];
        firstChild[above] = serial;
      }
    }
    copies = CopyCounters.totalsOf(copiesOf.get(top));
    listChildren(top, -1);
    paths = listed.stream().map(Objects::requireNonNull).toList();
  }

  private void sumSpace(ReplaySpace space) {
    spaceSerials.put(space.name(), space.serial);
    Map<ScopePath, long[]> sums = new HashMap<>();
    long[] process = new long[Figure.ALL.size()];
    Map<String, MeasuredValues<Figure>> previous = Map.of();
    Set<Figure> ofFrames = measured(space, true, false);
    Set<Figure> withBlocks = measured(space, false, true);
    Set<Figure> withoutBlocks = measured(space, false, false);
    for (int i = tree.nodes.size() - 1; i >= 0; i--) {
      int serial = i;
      ReplayPath path = countsOf(serial);
      PathSpaceCounters counters = path.countersIn(space);
      long[] below = sums.remove(path.name);
      if (counters == null && below == null) {
        continue;
      }
      long[] sum = below != null ? below : new long[process.length];
      ScopePath parent = path.name.parent();
      long[] above =
          parent == null
              ? process
              : sums.computeIfAbsent(parent, unused -> new long[process.length]);
      for (Figure figure : Figure.ALL) {
        sum[figure.ordinal()] += counters == null ? 0 : counters.get(figure);
        above[figure.ordinal()] += figure.is(Figure.Trait.ADDITIVE) ? sum[figure.ordinal()] : 0;
      }
      if (path.name.isFrame()) {
        sum[Figure.PEAK.ordinal()] = space.frames.peak(serial);
      }
      Set<Figure> measured =
          path.name.isFrame() ? ofFrames : path.hasBlocks ? withBlocks : withoutBlocks;
      MeasuredValues<Figure> figures =
          new MeasuredValues<>(
              Figure.ALL,
              f -> measured.contains(f) && !space.frames.lacks(serial, f),
              f -> sum[f.ordinal()]);
      if (isUsed(space, figures)) {
        previous =
            figures.equals(previous.get(space.name())) ? previous : Map.of(space.name(), figures);
        figuresOf.set(path.name.serial(), joined(figuresOf.get(path.name.serial()), previous));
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

  private Set<Figure> measured(ReplaySpace space, boolean isFrame, boolean hasBlocks) {
    Set<Figure> figures = EnumSet.allOf(Figure.class);
    figures.removeIf(figure -> !fidelity.ofPath(space.name(), figure, isFrame, hasBlocks));
    return figures;
  }

  /** A frame in which no stack ends has counted nothing. */
  private ReplayPath countsOf(int serial) {
    ReplayPath path = tree.counted(serial);
    return path != null ? path : new ReplayPath(tree.nodes.get(serial), null);
  }

  private boolean isUsed(ReplaySpace space, MeasuredValues<Figure> figures) {
    for (Figure figure : Figure.ALL) {
      if (figures.orZero(figure) != 0 && fidelity.ofProcess(space.name(), figure)) {
        return true;
      }
    }
    return false;
  }

  private static <V> Map<String, V> joined(Map<String, V> first, Map<String, V> second) {
    if (first.isEmpty()) {
      return second;
    }
    Map<String, V> both = new LinkedHashMap<>(first);
    both.putAll(second);
    return Collections.unmodifiableMap(both);
  }

  private void addCopies(@Nullable CopyCounters copies, int to) {
    for (int way = 0; copies != null && way < copies.calls.length; way++) {
      copiesOf.put(
          to, CopyCounters.add(copiesOf.get(to), way, copies.calls[way], copies.bytes[way]));
    }
  }

  private List<PathFigures> listChildren(int serial, int index) {
    List<PathFigures> children = new ArrayList<>();
    for (int child = firstChild[serial]; child != NONE; child = nextSibling[child]) {
      children.add(list(countsOf(child), index));
    }
    return List.copyOf(children);
  }

  private PathFigures list(ReplayPath path, int parentIndex) {
    int serial = path.name.serial();
    int index = listed.size();
    listed.add(null);
    PathFigures figures =
        new PathFigures(
            path.name,
            index,
            parentIndex,
            listChildren(serial, index),
            path.calls,
            path.hasBlocks,
            path.timed ? OptionalLong.of(path.durationNanos) : OptionalLong.empty(),
            figuresOf.get(serial),
            estimatedSpaces(serial),
            path.hasBlocks
                ? new MeasuredValues<>(
                    spaceNames,
                    name -> true,
                    name -> path.highWater(spaceSerials.getOrDefault(name, 0)))
                : NO_MARKS,
            CopyCounters.totalsOf(copiesOf.get(serial)),
            path.readings == null ? ReadingValues.NONE : path.readings.totals());
    listed.set(index, figures);
    return figures;
  }

  private Set<String> estimatedSpaces(int serial) {
    List<String> names = new ArrayList<>();
    for (ReplaySpace space : tree.spaces) {
      if ((space.frames.isEstimated(serial) || space.info.sampled())
          && figuresOf.get(serial).containsKey(space.name())) {
        names.add(space.name());
      }
    }
    return Set.copyOf(names);
  }
}
