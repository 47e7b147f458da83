package io.memtrace.analyzer.analysis;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.ObjectCursor;
import io.memtrace.analyzer.trace.Event;
import io.memtrace.analyzer.trace.Field;
import io.memtrace.analyzer.trace.TimeRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that began in the window and have not ended. An event counts for the block that it
 * names and for each open one around that. A block that ends is added to its path, and forgotten.
 */
final class OpenBlocks {
  private static final int SPARE_STEPS = 4096;

  private final ReplayTree tree;
  private final LongObjectHashMap<Block> open = new LongObjectHashMap<>();
  private @Nullable Block recent;
  private long begun;

  /** The lowest id that must be open when an event names it. Earlier blocks were not followed. */
  private long firstFollowed = Long.MAX_VALUE;

  private long contradictions;

  OpenBlocks(ReplayTree tree) {
    this.tree = tree;
  }

  long begun() {
    return begun;
  }

  void followFrom(long id) {
    firstFollowed = id;
  }

  /** How many events named a block that cannot be theirs. With no event missing, that is damage. */
  long contradictions() {
    return contradictions;
  }

  Block begin(Event event, ScopePath path) {
    Block block =
        new Block(
            event.number(), event.get(Field.PARENT), path, event.thread(), event.time(), ++begun);
    Block around = find(event.block());
    if (around != null && around.path().equals(path.parent()) && around.id() != block.parentId()) {
      contradictions++;
    }
    block.around = around;
    open.put(block.id(), block);
    recent = block;
    return block;
  }

  void allocate(long blockId, LiveSpace space, long bytes) {
    for (Block block = find(blockId); block != null; block = block.openAround()) {
      Block.Tally tally = block.tally(space);
      tally.allocations++;
      tally.allocated += bytes;
      tally.live += bytes;
      tally.peak = Math.max(tally.peak, tally.live);
    }
  }

  void free(long blockId, long ownerId, LiveSpace space, long bytes) {
    for (Block block = find(blockId); block != null; block = block.openAround()) {
      Block.Tally tally = block.tally(space);
      tally.frees++;
      tally.freed += bytes;
    }
    for (Block block = find(ownerId); block != null; block = block.openAround()) {
      Block.Tally tally = block.tally(space);
      tally.live = Math.max(0, tally.live - bytes);
    }
  }

  void copy(long blockId, Direction direction, long bytes) {
    for (Block block = find(blockId); block != null; block = block.openAround()) {
      if (block.copies == null) {
        block.copies = new Copies();
      }
      block.copies.add(direction, 1, bytes);
    }
  }

  /**
   * Ends a block, which may have begun before the window's first number. Returns null if its
   * beginning was lost, or if two threads raced to end it and this is the second, which takes a
   * misuse.
   */
  @Nullable Block end(
      Event event, ScopePath path, long windowStart, long firstNumber, boolean mayHaveRaced) {
    Block block = open.remove(event.block());
    if (block == null) {
      contradictions += event.block() >= firstFollowed && !mayHaveRaced ? 1 : 0;
      if (event.block() >= firstNumber) {
        return null;
      }
      long start =
          event.is(Field.TIMED)
              ? Math.min(event.get(Field.START_TIME), event.time())
              : Block.UNKNOWN_TIME;
      block = new Block(event.block(), event.get(Field.PARENT), path, event.thread(), start, 0);
    }
    if (event.is(Field.READINGS)) {
      block.readings = ReadingValues.of(event);
      path.addReadings(block.readings, block.began());
    }
    block.ended = true;
    recent = block.openAround();
    settle(block, event.time(), windowStart);
    return block;
  }

  /** Settles the blocks that are open as the window closes, and returns them innermost first. */
  List<Block> abandon(TimeRange window) {
    List<Block> left = blocks();
    Collections.reverse(left);
    left.forEach(block -> settle(block, window.to(), window.from()));
    return left;
  }

  private void settle(Block block, long end, long windowStart) {
    ScopePath path = block.path();
    block.end = end;
    path.timed = true;
    path.durationNanos += end - Math.max(block.start(), windowStart);
    if (!block.began()) {
      return;
    }
    path.measured = true;
    List<LiveSpace> spaces = tree.spaces();
    for (int i = 0; i < spaces.size(); i++) {
      LiveSpace space = spaces.get(i);
      if (path.highWater(space) < space.peak) {
        path.raiseHighWater(space, space.highWater.since(block.serial, space.live));
      }
    }
    for (Block.Tally tally = block.tallies; tally != null; tally = tally.next) {
      tally.highWater = tally.space.highWater.since(block.serial, tally.space.live);
      PathSpaceCounters cell = tree.cell(path, tally.space);
      cell.blockPeak = Math.max(cell.blockPeak, tally.peak);
    }
  }

  /** Keeps a space's staircase from growing with the length of the recording. */
  void prune(LiveSpace space) {
    if (space.highWater.size() > 2 * open.size() + SPARE_STEPS) {
      space.highWater.keepFor(blocks().stream().mapToLong(block -> block.serial).toArray());
    }
  }

  /** In order of beginning. */
  private List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    for (ObjectCursor<Block> entry : open.values()) {
      blocks.add(entry.value);
    }
    blocks.sort(Comparator.comparingLong(Block::id));
    return blocks;
  }

  private @Nullable Block find(long id) {
    Block block = recent;
    if (id == 0 || (block != null && block.id() == id)) {
      return id == 0 ? null : block;
    }
    block = open.get(id);
    contradictions += block == null && id >= firstFollowed ? 1 : 0;
    return block;
  }
}
