package io.memtrace.analyzer.replay;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.ObjectCursor;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that began in the window and have not ended. An event counts for the block that it
 * names and for each open one around that. A block that ends is added to its path, and forgotten.
 *
 * <p>The library names only blocks that are still open. So if a task allocates under "request"
 * after that has ended, its event names the block around "request", and no ended block is ever
 * looked up. An event that does name one contradicts the rest of the recording.
 */
final class OpenBlocks {
  private static final int SPARE_STEPS = 4096;

  private final ReplayTree tree;
  private final TimeRange window;
  private final LongObjectHashMap<ReplayBlock> open = new LongObjectHashMap<>();

  /** Most blocks end before the next begins, so the newest stays out of the table until then. */
  private @Nullable ReplayBlock newest;

  /** An ended block for the next one to use, since fresh memory misses the processor's caches. */
  private @Nullable ReplayBlock spare;

  long begun;

  /** The lowest id that must be open when an event names it. Earlier blocks were not followed. */
  private long firstFollowed = Long.MAX_VALUE;

  /** The number of the window's first event. */
  private long firstNumber = Long.MAX_VALUE;

  /** How many events named a block that cannot be theirs. With no event missing, that is damage. */
  long contradictions;

  OpenBlocks(ReplayTree tree, TimeRange window) {
    this.tree = tree;
    this.window = window;
  }

  /** The window opens with this event. {@code noneBefore} says that no block can be older. */
  void followFrom(long number, boolean noneBefore) {
    firstNumber = number;
    firstFollowed = noneBefore ? Long.MIN_VALUE : number;
  }

  void begin(Event event, ReplayPath path) {
    ReplayBlock block = spare != null ? spare : new ReplayBlock(path);
    spare = null;
    block.begin(event, event.number(), ++begun, path, event.time());
    ReplayBlock around = find(event.block());
    if (around != null) {
      contradictions += around.path == path.parent && around.id != block.parentId ? 1 : 0;
      around.surrounds = true;
      block.around = around;
    }
    if (newest != null) {
      open.put(newest.id, newest);
    }
    newest = block;
  }

  void allocate(long blockId, ReplaySpace space, long bytes) {
    for (ReplayBlock block = find(blockId); block != null; block = block.openAround()) {
      ReplayBlock.Tally tally = block.tally(space);
      tally.allocations++;
      tally.allocated += bytes;
      tally.live += bytes;
      tally.peak = Math.max(tally.peak, tally.live);
    }
  }

  void free(long blockId, long ownerId, ReplaySpace space, long bytes) {
    for (ReplayBlock block = find(blockId); block != null; block = block.openAround()) {
      ReplayBlock.Tally tally = block.tally(space);
      tally.frees++;
      tally.freed += bytes;
    }
    for (ReplayBlock block = find(ownerId); block != null; block = block.openAround()) {
      ReplayBlock.Tally tally = block.tally(space);
      tally.live = Math.max(0, tally.live - bytes);
    }
  }

  void copy(long blockId, int direction, long bytes) {
    for (ReplayBlock block = find(blockId); block != null; block = block.openAround()) {
      block.copies = CopyCounters.add(block.copies, direction, 1, bytes);
    }
  }

  /**
   * Ends a block, which may have begun before the window's first number. Returns null if its
   * beginning was lost, or if two threads raced to end it and this is the second, which takes a
   * misuse. The result is valid until the next block begins.
   */
  @Nullable ReplayBlock end(Event event, ReplayPath path, boolean mayHaveRaced) {
    ReplayBlock block = newest;
    if (block != null && block.id == event.block()) {
      newest = null;
    } else {
      block = open.remove(event.block());
    }
    if (block == null) {
      contradictions += event.block() >= firstFollowed && !mayHaveRaced ? 1 : 0;
      if (event.block() >= firstNumber) {
        return null;
      }
      long began = Math.min(event.get(Field.START_TIME), event.time());
      long start = event.is(Field.TIMED) ? began : Block.UNKNOWN_TIME;
      block = new ReplayBlock(path);
      block.begin(event, event.block(), 0, path, start);
    }
    block.ended = true;
    settle(block, event.time());
    spare = block.surrounds ? spare : block;
    return block;
  }

  /** Settles the blocks that are open as the window closes, and returns them innermost first. */
  List<ReplayBlock> abandon() {
    List<ReplayBlock> left = blocks();
    Collections.reverse(left);
    left.forEach(block -> settle(block, window.to()));
    return left;
  }

  private void settle(ReplayBlock block, long end) {
    ReplayPath path = block.path;
    path.timed = true;
    path.durationNanos += end - Math.max(block.start, window.from());
    if (block.serial == 0) {
      return;
    }
    path.hasBlocks = true;
    List<ReplaySpace> spaces = tree.spaces;
    for (int i = 0; i < spaces.size(); i++) {
      ReplaySpace space = spaces.get(i);
      if (path.highWater(i) < space.peak && !space.info.totalsOnly()) {
        path.raiseHighWater(space, space.highWater.since(block.serial, space.live));
      }
    }
    for (ReplayBlock.Tally tally = block.tallies; tally != null; tally = tally.next) {
      PathSpaceCounters counters = tree.counters(path, tally.space);
      counters.blockPeak = Math.max(counters.blockPeak, tally.peak);
      counters.retained = Math.max(counters.retained, tally.live);
    }
  }

  /** Keeps a space's staircase from growing with the length of the recording. */
  void prune(ReplaySpace space) {
    if (space.highWater.size() > 2 * open.size() + SPARE_STEPS) {
      space.highWater.keepFor(blocks().stream().mapToLong(block -> block.serial).toArray());
    }
  }

  /** In order of beginning. */
  private List<ReplayBlock> blocks() {
    List<ReplayBlock> blocks = new ArrayList<>(newest == null ? List.of() : List.of(newest));
    for (ObjectCursor<ReplayBlock> entry : open.values()) {
      blocks.add(entry.value);
    }
    blocks.sort(Comparator.comparingLong(block -> block.id));
    return blocks;
  }

  private @Nullable ReplayBlock find(long id) {
    ReplayBlock block = newest;
    if (id == 0 || (block != null && block.id == id)) {
      return id == 0 ? null : block;
    }
    block = open.get(id);
    contradictions += block == null && id >= firstFollowed ? 1 : 0;
    return block;
  }
}
