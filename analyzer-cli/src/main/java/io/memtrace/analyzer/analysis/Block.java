package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.RecordedThread;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One execution of a scope. Its figures are final once a {@link Listener} hears of its end. */
public final class Block {
  /** Stands for a beginning that no recording saw. */
  public static final long UNKNOWN_TIME = -1;

  /** What a block did in one space. A block uses few, so they form a list. */
  static final class Tally {
    final LiveSpace space;
    final @Nullable Tally next;
    long allocations;
    long allocated;
    long frees;
    long freed;
    long live;
    long peak;
    long highWater;

    Tally(LiveSpace space, @Nullable Tally next) {
      this.space = space;
      this.next = next;
    }
  }

  private final long id;
  private final long parentId;
  private final ScopePath path;
  private final RecordedThread thread;
  private final long start;

  /** Counts the blocks begun in the window, from 1; 0 for one that began before it. */
  final long serial;

  /** A block around it, with only ended ones between. */
  @Nullable Block around;

  @Nullable Tally tallies;
  @Nullable Copies copies;
  ReadingValues readings = ReadingValues.NONE;
  long end;
  boolean ended;

  Block(long id, long parentId, ScopePath path, RecordedThread thread, long start, long serial) {
    this.id = id;
    this.parentId = parentId;
    this.path = path;
    this.thread = thread;
    this.start = start;
    this.serial = serial;
  }

  /** Unique in its process. Among blocks that began in the window, ids rise. */
  public long id() {
    return id;
  }

  /** The id of the block that was current when it began, or 0. */
  public long parentId() {
    return parentId;
  }

  public ScopePath path() {
    return path;
  }

  /** Where it began or, if that was before the window, where it ended. */
  public RecordedThread thread() {
    return thread;
  }

  /** When it began, or {@link #UNKNOWN_TIME}. */
  public long start() {
    return start;
  }

  /** When it ended or, if it never did, when the window closes. */
  public long end() {
    return end;
  }

  /** Whether its beginning is in the window. If not, it has times and readings alone. */
  public boolean began() {
    return serial != 0;
  }

  /** Whether its end is in the window. */
  public boolean ended() {
    return ended;
  }

  /** By the space's name, for the spaces in which it allocated or freed. */
  public Map<String, MeasuredValues> spaces() {
    Map<String, MeasuredValues> spaces = new LinkedHashMap<>();
    for (Tally t = tallies; t != null; t = t.next) {
      MeasuredValues figures =
          new MeasuredValues().setTraffic(t.allocations, t.allocated, t.frees, t.freed);
      figures.set(Figure.RETAINED, t.live).set(Figure.PEAK, t.peak).set(Figure.HWM, t.highWater);
      spaces.put(t.space.name(), figures);
    }
    return spaces;
  }

  public Copies copies() {
    return copies == null ? Copies.NONE : copies;
  }

  public ReadingValues readings() {
    return readings;
  }

  Tally tally(LiveSpace space) {
    for (Tally tally = tallies; tally != null; tally = tally.next) {
      if (tally.space == space) {
        return tally;
      }
    }
    tallies = new Tally(space, tallies);
    return tallies;
  }

  /** The next block outwards that is still open. */
  @Nullable Block openAround() {
    while (around != null && around.ended) {
      around = around.around;
    }
    return around;
  }
}
