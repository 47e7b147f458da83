package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.RecordedThread;
import io.memtrace.analyzer.result.Block;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the replay has counted for one block that is open. */
final class ReplayBlock {
  /** What a block did in one space. A block uses few, so they form a list. */
  static final class Tally {
    final ReplaySpace space;
    final @Nullable Tally next;
    long allocations;
    long allocated;
    long frees;
    long freed;
    long live;
    long peak;

    Tally(ReplaySpace space, @Nullable Tally next) {
      this.space = space;
      this.next = next;
    }

    private void clear() {
      allocations = 0;
      allocated = 0;
      frees = 0;
      freed = 0;
      live = 0;
      peak = 0;
    }

    private long get(Figure figure, long serial) {
      return switch (figure) {
        case ALLOCATIONS -> allocations;
        case ALLOCATED -> allocated;
        case FREES -> frees;
        case FREED -> freed;
        case DELTA -> allocated - freed;
        case RETAINED -> live;
        case PEAK -> peak;
        case HWM -> space.highWater.since(serial, space.live);
        default -> throw new IllegalArgumentException("a block has no " + figure);
      };
    }
  }

  long id;
  long parentId;
  long serial;
  ReplayPath path;
  RecordedThread thread = RecordedThread.UNKNOWN;
  long start;

  /** A block around it, with only ended ones between. */
  @Nullable ReplayBlock around;

  /** Whether a block has begun inside it, which may refer to it after its end. */
  boolean surrounds;

  @Nullable Tally tallies;
  @Nullable CopyCounters copies;
  @Nullable MeasuredValues<Reading> readings;
  boolean ended;

  /** Left from the block that this object was before. */
  private @Nullable Tally spare;

  ReplayBlock(ReplayPath path) {
    this.path = path;
  }

  /**
   * Makes it a new block. The event is its beginning or, if that lies before the window, its end.
   */
  void begin(Event event, long id, long serial, ReplayPath path, long start) {
    this.id = id;
    this.parentId = event.get(Field.PARENT);
    this.serial = serial;
    this.path = path;
    this.thread = event.thread();
    this.start = start;
    spare = tallies;
    tallies = null;
    around = null;
    copies = null;
    readings = null;
    ended = false;
  }

  /** Its figures as of now. */
  Block result(long end) {
    Map<String, MeasuredValues<Figure>> spaces = new LinkedHashMap<>(2);
    for (Tally each = tallies; each != null; each = each.next) {
      Tally tally = each;
      spaces.put(
          tally.space.name(),
          new MeasuredValues<>(
              Figure.ALL, f -> f.is(Figure.Trait.OF_BLOCKS), f -> tally.get(f, serial)));
    }
    return new Block(
        id,
        parentId,
        serial,
        path.name,
        thread,
        start,
        end,
        ended,
        Collections.unmodifiableMap(spaces),
        CopyCounters.totalsOf(copies),
        readings != null ? readings : MeasuredValues.none());
  }

  Tally tally(ReplaySpace space) {
    for (Tally tally = tallies; tally != null; tally = tally.next) {
      if (tally.space == space) {
        return tally;
      }
    }
    if (tallies == null && spare != null && spare.space == space && spare.next == null) {
      spare.clear();
      tallies = spare;
    } else {
      tallies = new Tally(space, tallies);
    }
    return tallies;
  }

  /** The next block outwards that is still open. */
  @Nullable ReplayBlock openAround() {
    while (around != null && around.ended) {
      around = around.around;
    }
    return around;
  }
}
