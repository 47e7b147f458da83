package io.memtrace.analyzer.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A path during the replay, or a stack frame that continues one. Equal ones are one object. */
public final class ScopePath {
  private static final PathSpaceCounters[] NO_CELLS = {};
  private static final long[] NO_MARKS = {};

  private final @Nullable ScopePath parent;
  private final String label;
  private final int depth;
  private final int serial;
  private final ScopePath scope;
  private @Nullable Map<String, ScopePath> frames;
  private @Nullable PeakRises rises;
  private @Nullable PathSpaceCounters[] cells = NO_CELLS;

  /** By space: the highest total of the process while one of its calls was open. */
  private long[] highWater = NO_MARKS;

  Set<String> limits = Set.of();
  long calls;
  long durationNanos;

  /** Whether any of its blocks was seen. Those of a light recording are only counted. */
  boolean timed;

  /** Whether any of its calls was followed from its beginning. */
  boolean measured;

  @Nullable ReadingValues readings;
  @Nullable Copies copies;

  /** What the library's ledger should say of its calls and copies, by the events seen so far. */
  long expectedCalls;

  final Copies expectedCopies;

  /** Whether a balance has said what those started from. */
  boolean balanced;

  ScopePath(@Nullable ScopePath parent, String label, int serial, boolean frame) {
    this.parent = parent;
    this.label = label;
    this.serial = serial;
    this.depth = parent == null ? 1 : parent.depth + 1;
    this.scope = frame && parent != null ? parent.scope : this;
    this.expectedCopies = frame ? Copies.NONE : new Copies();
  }

  public @Nullable ScopePath parent() {
    return parent;
  }

  public String label() {
    return label;
  }

  /** 1 at the top. */
  public int depth() {
    return depth;
  }

  /** Counts from 0 in order of first use, a parent before its children. Good as an array index. */
  public int serial() {
    return serial;
  }

  public boolean isFrame() {
    return scope != this;
  }

  /** Whether it stands for work outside any scope. */
  public boolean isUnscoped() {
    return parent == null && label.equals("(unscoped)");
  }

  /** The limits past which the library merged other paths into it. */
  public Set<String> limits() {
    return limits;
  }

  /** Itself or, for a frame, the path that the frame continues. */
  public ScopePath scope() {
    return scope;
  }

  /** The labels from the top down to this one. */
  public List<String> labels() {
    List<String> labels = new ArrayList<>();
    for (ScopePath node = this; node != null; node = node.parent) {
      labels.add(node.label);
    }
    Collections.reverse(labels);
    return labels;
  }

  Map<String, ScopePath> frames() {
    if (frames == null) {
      frames = new HashMap<>(2);
    }
    return frames;
  }

  @Nullable PathSpaceCounters cell(LiveSpace space) {
    return space.serial() < cells.length ? cells[space.serial()] : null;
  }

  void add(PathSpaceCounters cell) {
    int index = cell.space.serial();
    cells = Arrays.copyOf(cells, Math.max(cells.length, index + 1));
    cells[index] = cell;
  }

  void raiseHighWater(LiveSpace space, long total) {
    int index = space.serial();
    if (index >= highWater.length) {
      highWater = Arrays.copyOf(highWater, index + 1);
    }
    highWater[index] = Math.max(highWater[index], total);
  }

  /** The highest total of the process while one of its calls was open, used there or not. */
  public long highWater(LiveSpace space) {
    return space.serial() < highWater.length ? highWater[space.serial()] : 0;
  }

  void addCopies(Direction direction, long count, long bytes) {
    if (copies == null) {
      copies = new Copies();
    }
    copies.add(direction, count, bytes);
  }

  /** Adds a block's readings. One that began before the recording is no call. */
  void addReadings(ReadingValues block, boolean isCall) {
    if (readings == null) {
      readings = new ReadingValues();
    }
    readings.add(block, isCall);
    if (block.get(Reading.CPU_DELTA) > 0) {
      if (rises == null) {
        rises = new PeakRises();
      }
      long after = block.get(Reading.CPU_HWM);
      rises.add(after - block.get(Reading.CPU_DELTA), after);
      readings.set(Reading.CPU_DELTA, rises.total());
    }
  }

  /** The window opens: all that was counted so far is forgotten. */
  void restart() {
    calls = 0;
    copies = null;
  }
}
