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

  final long id;
  final long parentId;
  final long serial;
  final ReplayPath path;
  final RecordedThread thread;
  final long start;

  /** A block around it, with only ended ones between. */
  @Nullable ReplayBlock around;

  @Nullable Tally tallies;
  @Nullable CopyCounters copies;
  @Nullable MeasuredValues<Reading> readings;
  boolean ended;

  /** The event is its beginning or, if that lies before the window, its end. */
  ReplayBlock(Event event, long id, long serial, ReplayPath path, long start) {
    this.id = id;
    this.parentId = event.get(Field.PARENT);
    this.serial = serial;
    this.path = path;
    this.thread = event.thread();
    this.start = start;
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
    tallies = new Tally(space, tallies);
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
