package io.memtrace.analyzer.recording;

import com.carrotsearch.hppc.LongHashSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted chunks into one order. An event that began just before a rotation can lie in a
 * later chunk, so a number counts as missing only after a look into those.
 *
 * <p>The numbers that it hands out only rise, and each number between two of them is counted once
 * as skipped. Say that one chunk has 1, 2 and 4, and the next has 3 and 6. The order is 1, 2, 3, 4,
 * then one skipped, then 6. The look ahead is bounded, so memory does not grow with the recording.
 */
final class EventOrder {
  /** Stands for a first number that is not known. */
  static final long ANYWHERE = 0;

  private static final int CHUNKS_AHEAD = 16;
  private static final int EVENTS_AHEAD = 1 << 20;

  /** A thread that is paused in its very first event cannot be counted. */
  private static final int SPARE_THREADS = 1;

  private final Prefetch<SortedChunk> chunks;
  private final List<SortedChunk> open = new ArrayList<>();
  private @Nullable SortedChunk current;
  private long expected;
  private long skipped;

  /** The most that wrote to any one chunk. */
  private int threads;

  EventOrder(Prefetch<SortedChunk> chunks, long first) {
    this.chunks = chunks;
    this.expected = first;
  }

  /**
   * The chunk whose next event comes next, or null at the end. The caller then calls {@link #take}.
   */
  @Nullable SortedChunk next() {
    SortedChunk chunk = current;
    if (chunk == null || chunk.peek() != expected) {
      chunk = search();
      if (chunk == null) {
        return null;
      }
      skipped += expected == ANYWHERE ? 0 : chunk.peek() - expected;
      expected = chunk.peek();
      current = chunk;
    }
    return chunk;
  }

  /**
   * Moves past some events of the chunk that {@link #next} gave, which have no hole between them.
   */
  void take(SortedChunk chunk, int events) {
    chunk.skip(events);
    expected += events;
  }

  /** How many numbers were missing since this was last asked. */
  long takeSkipped() {
    long count = skipped;
    skipped = 0;
    return count;
  }

  /**
   * Whether these holes and all later ones could each be a paused thread's. There must be no more
   * than threads, and at least one thread must have stayed silent from the last of them on.
   */
  boolean couldBeInFlight(long holes) {
    while (chunks.hasNext()) {
      load();
    }
    long last = expected - 1;
    long present = 0;
    for (SortedChunk chunk : open) {
      if (chunk.indexed.reportsLoss) {
        return false;
      }
      present += chunk.remaining();
      last = chunk.remaining() > 0 ? Math.max(last, chunk.lastNumber()) : last;
    }
    if (holes + (last - expected + 1 - present) > threads + SPARE_THREADS) {
      return false;
    }
    long lastHole = lastHoleUpTo(last);
    LongHashSet active = new LongHashSet();
    open.forEach(chunk -> chunk.threadsAfter(lastHole, active));
    return active.size() < threads
        && open.stream()
            .map(sorted -> sorted.indexed)
            .allMatch(indexed -> !indexed.chunk.header().finished() || indexed.verifyRecords());
  }

  /** If no hole lies ahead, it is the one just before the next event. */
  private long lastHoleUpTo(long last) {
    BitSet present = new BitSet();
    for (SortedChunk chunk : open) {
      for (int i = 0; i < chunk.remaining(); i++) {
        if (chunk.numberAhead(i) >= expected) {
          present.set((int) (chunk.numberAhead(i) - expected));
        }
      }
    }
    return expected + present.previousClearBit((int) (last - expected));
  }

  private void load() {
    SortedChunk chunk = chunks.next();
    threads = Math.max(threads, chunk.threads());
    open.add(chunk);
  }

  private @Nullable SortedChunk search() {
    while (true) {
      SortedChunk lowest = null;
      for (SortedChunk chunk : open) {
        while (chunk.peek() < expected) {
          chunk.skip(1);
        }
        if (chunk.remaining() > 0 && (lowest == null || chunk.peek() < lowest.peek())) {
          lowest = chunk;
        }
      }
      open.removeIf(chunk -> chunk.remaining() == 0);
      if ((lowest != null && lowest.peek() == expected) || !mayLookAhead()) {
        return lowest;
      }
      load();
    }
  }

  private boolean mayLookAhead() {
    int later = 0;
    long events = 0;
    for (SortedChunk chunk : open) {
      if (current == null || chunk.ordinal > current.ordinal) {
        later++;
        events += chunk.remaining();
      }
    }
    return chunks.hasNext() && later < CHUNKS_AHEAD && events < EVENTS_AHEAD;
  }
}
