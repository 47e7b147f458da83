package io.memtrace.analyzer.profiler;

import static io.memtrace.analyzer.profiler.ProfilerChunk.TICKS;

import io.memtrace.analyzer.jfr.Records;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Puts calls in order of time. async-profiler collects them in several buffers and writes each when
 * it is full, so a chunk consists of long runs that rise. Those are merged, which takes memory for
 * each run and none for each call.
 */
final class CallOrder {
  /** A call's time is taken before it is written, so it can be earlier than its chunk. */
  private static final long EARLY_NANOS = 1_000_000_000;

  /** A chunk that is being read. It is dropped with its last run. */
  record Opened(ProfilerChunk chunk, Records records, ProfilerChunk.Constants constants) {}

  /** Calls that follow each other in a chunk and in time. It stands at one of them. */
  static final class Run implements Comparable<Run> {
    final Opened from;
    final long[] row;
    private final long serial;
    private int offset;
    private int left = 1;

    private Run(Opened from, long[] row, long serial) {
      this.from = from;
      this.row = row;
      this.serial = serial;
      this.offset = from.records.offset();
    }

    long time() {
      return from.chunk.chunk.header().nanosAt(row[TICKS]);
    }

    private boolean advance() {
      if (--left == 0) {
        return false;
      }
      from.records.resumeAfter(offset);
      boolean found = from.chunk.nextCall(from.records, row);
      offset = from.records.offset();
      return found;
    }

    /** The two halves of a {@code realloc} may have one time, and then keep their order. */
    @Override
    public int compareTo(Run other) {
      int byTime = Long.compare(row[TICKS], other.row[TICKS]);
      return byTime != 0 ? byTime : Long.compare(serial, other.serial);
    }
  }

  private final Iterator<ProfilerChunk> later;
  private final PriorityQueue<Run> runs = new PriorityQueue<>();
  private @Nullable ProfilerChunk coming;
  private @Nullable Run current;
  private long serials;

  /** The chunks are those of one session, in order, and so share one clock. */
  CallOrder(List<ProfilerChunk> chunks) {
    later = chunks.iterator();
    coming = later.next();
  }

  /** The run that stands at the next call, until this is called again; null at the end. */
  @Nullable Run next() {
    if (current != null && current.advance()) {
      runs.add(current);
    }
    while (coming != null && (runs.isEmpty() || mayPrecede(coming, runs.element()))) {
      findRuns(coming);
      coming = later.hasNext() ? later.next() : null;
    }
    current = runs.poll();
    return current;
  }

  private static boolean mayPrecede(ProfilerChunk chunk, Run run) {
    return chunk.chunk.header().startNanos() - EARLY_NANOS <= run.time();
  }

  private void findRuns(ProfilerChunk chunk) {
    Opened opened = new Opened(chunk, chunk.records(), chunk.constants.get());
    long[] row = new long[ProfilerChunk.FIELDS.size()];
    Run run = null;
    for (long before = 0; chunk.nextCall(opened.records, row); before = row[TICKS]) {
      if (run != null && row[TICKS] >= before) {
        run.left++;
      } else {
        run = new Run(opened, row.clone(), serials++);
        runs.add(run);
      }
    }
  }
}
