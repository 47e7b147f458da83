package io.memtrace.analyzer.trace;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted chunks into one order. An event that began just before a rotation can lie in a
 * later chunk, so a number counts as missing only after a look into those.
 */
final class EventOrder {
  /** Stands for a first number that is not known. */
  static final long ANYWHERE = 0;

  private static final int CHUNKS_AHEAD = 16;
  private static final int EVENTS_AHEAD = 1 << 20;

  private final Prefetch chunks;
  private final List<SortedChunk> open = new ArrayList<>();
  private @Nullable SortedChunk current;
  private long expected;
  private long skipped;

  EventOrder(Prefetch chunks, long first) {
    this.chunks = chunks;
    this.expected = first;
  }

  /** The chunk whose next event comes next, or null at the end. The caller takes that event. */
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
    expected++;
    return chunk;
  }

  /** How many numbers were missing since this was last asked. */
  long takeSkipped() {
    long count = skipped;
    skipped = 0;
    return count;
  }

  /** Whether these holes and all later ones are few enough to be one for each thread. */
  boolean couldBeInFlight(long holes) {
    while (chunks.hasNext()) {
      open.add(chunks.next());
    }
    long last = expected - 1;
    long present = 0;
    int threads = 0;
    for (SortedChunk chunk : open) {
      if (chunk.piece().reportsLoss()) {
        return false;
      }
      threads = Math.max(threads, chunk.threads());
      present += chunk.remaining();
      last = chunk.remaining() > 0 ? Math.max(last, chunk.lastNumber()) : last;
    }
    return holes + (last - expected + 1 - present) <= threads;
  }

  private @Nullable SortedChunk search() {
    while (true) {
      SortedChunk lowest = null;
      for (SortedChunk chunk : open) {
        while (chunk.peek() < expected) {
          chunk.take();
        }
        if (chunk.remaining() > 0 && (lowest == null || chunk.peek() < lowest.peek())) {
          lowest = chunk;
        }
      }
      open.removeIf(chunk -> chunk.remaining() == 0);
      if ((lowest != null && lowest.peek() == expected) || !mayLookAhead()) {
        return lowest;
      }
      open.add(chunks.next());
    }
  }

  private boolean mayLookAhead() {
    int later = 0;
    long events = 0;
    for (SortedChunk chunk : open) {
      if (current == null || chunk.ordinal() > current.ordinal()) {
        later++;
        events += chunk.remaining();
      }
    }
    return chunks.hasNext() && later < CHUNKS_AHEAD && events < EVENTS_AHEAD;
  }
}
