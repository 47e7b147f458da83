package io.memtrace.analyzer.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Adds the cells up the tree, into the figures of each path and of the process. */
final class FigureRollup {
  /** The figures of a cell with all below it. */
  private static final class Sum {
    long initial;
    long allocations;
    long allocated;
    long frees;
    long freed;
    long liveCount;
    long atPeak;

    void add(PathSpaceCounters cell) {
      initial += cell.initial;
      allocations += cell.allocations;
      allocated += cell.allocated;
      frees += cell.frees;
      freed += cell.freed;
      liveCount += cell.heldCount;
      atPeak += cell.heldAtPeak();
    }

    void add(Sum other) {
      initial += other.initial;
      allocations += other.allocations;
      allocated += other.allocated;
      frees += other.frees;
      freed += other.freed;
      liveCount += other.liveCount;
      atPeak += other.atPeak;
    }
  }

  final List<SpaceFigures> spaces = new ArrayList<>();
  final List<PathFigures> paths = new ArrayList<>();
  final Copies copies = new Copies();

  private final List<ScopePath> nodes;
  private final boolean hasPeaks;
  private final boolean hasInitial;
  private final List<Map<String, MeasuredValues>> figuresBySerial = new ArrayList<>();
  private final Copies[] copiesBySerial;

  FigureRollup(ReplayTree tree, boolean hasPeaks, boolean hasInitial) {
    this.nodes = tree.paths();
    this.hasPeaks = hasPeaks;
    this.hasInitial = hasInitial;
    this.copiesBySerial = new Copies[nodes.size()];
    nodes.forEach(node -> figuresBySerial.add(new LinkedHashMap<>(2)));
    tree.spaces().forEach(this::sumSpace);
    Figure height = hasPeaks ? Figure.PEAK : Figure.LIVE;
    spaces.sort(Comparator.comparingLong(space -> -space.figures().get(height)));
    list(sumCopiesAndFindUsed());
  }

  private void sumSpace(LiveSpace space) {
    Map<PathSpaceCounters, Sum> sums = new HashMap<>();
    Sum process = new Sum();
    // A cell is made after its parent, so going backwards finishes the children first.
    for (int i = space.cells.size() - 1; i >= 0; i--) {
      PathSpaceCounters cell = space.cells.get(i);
      Sum sum = sums.computeIfAbsent(cell, unused -> new Sum());
      sum.add(cell);
      (cell.parent == null ? process : sums.computeIfAbsent(cell.parent, unused -> new Sum()))
          .add(sum);
      MeasuredValues figures = figuresOf(cell, sum);
      if (figures != null) {
        figuresBySerial.get(cell.path.serial()).put(space.name(), figures);
      }
    }
    MeasuredValues figures = common(process, space.live, space.peak, false);
    if (!figures.isAllZero() || !space.complete) {
      OptionalLong peakTime = hasPeaks ? OptionalLong.of(space.peakTime) : OptionalLong.empty();
      spaces.add(new SpaceFigures(space.name(), figures, peakTime, space.complete));
    }
  }

  private @Nullable MeasuredValues figuresOf(PathSpaceCounters cell, Sum sum) {
    MeasuredValues figures = common(sum, cell.totalHeld, cell.totalPeak, cell.path.isFrame());
    if (figures.isAllZero()) {
      return null;
    }
    if (hasPeaks) {
      figures.set(Figure.AT_PEAK, sum.atPeak);
      if (cell.path.measured) {
        figures.set(Figure.BLOCK_PEAK, cell.blockPeak);
        figures.set(Figure.HWM, cell.path.highWater(cell.space));
      }
    }
    return figures;
  }

  /** A free has no stack, so a frame has none of the figures that count frees. */
  private MeasuredValues common(Sum sum, long live, long peak, boolean frame) {
    MeasuredValues figures =
        new MeasuredValues().set(Figure.LIVE, live).set(Figure.LIVE_ALLOCATIONS, sum.liveCount);
    if (frame) {
      figures.set(Figure.ALLOCATIONS, sum.allocations).set(Figure.ALLOCATED, sum.allocated);
    } else {
      figures.setTraffic(sum.allocations, sum.allocated, sum.frees, sum.freed);
    }
    if (hasInitial) {
      figures.set(Figure.INITIAL, sum.initial);
    }
    return hasPeaks ? figures.set(Figure.PEAK, peak) : figures;
  }

  /** Returns, by serial, the children that have something to report; the last entry is the top. */
  private List<Deque<ScopePath>> sumCopiesAndFindUsed() {
    List<Deque<ScopePath>> used = new ArrayList<>();
    for (int i = 0; i <= nodes.size(); i++) {
      used.add(new ArrayDeque<>(0));
    }
    Arrays.setAll(copiesBySerial, i -> new Copies());
    for (int serial = nodes.size() - 1; serial >= 0; serial--) {
      ScopePath node = nodes.get(serial);
      ScopePath parent = node.parent();
      if (node.copies != null) {
        copiesBySerial[serial].add(node.copies);
      }
      (parent == null ? copies : copiesBySerial[parent.serial()]).add(copiesBySerial[serial]);
      boolean own = node.calls > 0 || node.timed || node.copies != null;
      if (own || !figuresBySerial.get(serial).isEmpty() || !used.get(serial).isEmpty()) {
        used.get(parent == null ? nodes.size() : parent.serial()).addFirst(node);
      }
    }
    return used;
  }

  private void list(List<Deque<ScopePath>> used) {
    used.get(nodes.size()).forEach(root -> list(root, null, used));
  }

  private void list(ScopePath node, @Nullable PathFigures parent, List<Deque<ScopePath>> used) {
    int serial = node.serial();
    PathFigures path =
        new PathFigures(
            node, paths.size(), parent, figuresBySerial.get(serial), copiesBySerial[serial]);
    paths.add(path);
    used.get(serial).forEach(child -> list(child, path, used));
  }
}
