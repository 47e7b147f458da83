package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.EventSink;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Header;
import io.memtrace.analyzer.jfr.Rows;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.TimeRange;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;

/** Decodes events in order, a few batches ahead. One that makes no sense counts as missing. */
final class Decoder {
  private static final long LAST_SECOND = 1_000_000_000;
  private static final int MOST_BATCHES = 12;
  private static final int START_TIME = EventKind.FREE.column(Field.START_TIME);
  private static final int DURATION = EventKind.FREE.column(Field.DURATION);

  private final EventOrder order;
  private final TimeRange span;
  private final boolean wantsThreads;
  private final boolean wantsStacks;

  /** They live as long as their chunk has events left. */
  private final Map<SortedChunk, ThreadsAndStacks> constants = new WeakHashMap<>();

  private final Map<List<String>, CallStack> distinctStacks = new HashMap<>();

  /** The numbers since the last sound event, and whether one of them could not be read. */
  private long missing;

  private boolean unreadable;
  private long latest;

  /** Decided at the first hole of the last second, for all that follow. */
  private boolean inFlight;

  private boolean decided;

  Decoder(EventOrder order, TimeRange span, Set<Detail> details) {
    this.order = order;
    this.span = span;
    this.wantsThreads = details.contains(Detail.THREADS);
    this.wantsStacks = details.contains(Detail.STACKS);
    this.latest = span.from();
  }

  /** Calls the sink on this thread, and decodes on another. There are at most so many events. */
  void replay(EventSink sink, long events, Progress progress) {
    long batchCount = Math.min(MOST_BATCHES, 2 + events / Batch.CAPACITY);
    List<Batch> ring = Stream.generate(Batch::new).limit(batchCount).toList();
    // One batch fewer is filled ahead than there are, so the sink's own is never written to.
    try (Prefetch<Batch> batches =
        new Prefetch<>(Integer.MAX_VALUE, ring.size() - 1, i -> fill(ring.get(i % ring.size())))) {
      long time = span.from();
      for (Batch batch = batches.next(); batch.size() > 0; batch = batches.next()) {
        time = batch.deliver(sink, time);
        progress.advance(batch.size());
      }
    }
  }

  /** Leaves the batch empty at the end. */
  private Batch fill(Batch batch) {
    batch.rows.cutTo(0);
    Arrays.fill(batch.holes, 0);
    while (batch.rows.room() > 0) {
      SortedChunk chunk = order.next();
      if (chunk == null) {
        break;
      }
      decodeSome(chunk, batch);
    }
    makeTimesRise(batch);
    return batch;
  }

  /** An event that follows a hole is decoded alone, since the hole is judged by what lies ahead. */
  private void decodeSome(SortedChunk chunk, Batch batch) {
    int first = batch.size();
    long holes = missing + order.takeSkipped();
    FormatException failure = null;
    try {
      chunk.read(holes > 0 ? 1 : chunk.unbroken(batch.rows.room()), batch.rows);
    } catch (FormatException e) {
      failure = e;
    }
    int sound = setTimes(batch, first, chunk.indexed.chunk.header());
    if (sound < batch.size()) {
      failure = new FormatException("an event has impossible values");
      batch.rows.cutTo(sound);
    }
    if (wantsThreads || wantsStacks) {
      addDetails(
          batch,
          first,
          constants.computeIfAbsent(
              chunk, key -> new ThreadsAndStacks(key.indexed, distinctStacks)));
    }
    missing = holes;
    if (holes > 0 && sound > first) {
      batch.holes[first] = classify(holes, batch.times[first]);
      missing = 0;
    }
    order.take(chunk, sound - first);
    if (failure != null) {
      chunk.indexed.damaged(chunk.offset(), failure);
      order.take(chunk, 1);
      missing++;
      unreadable = true;
    }
  }

  /** Returns the first row that makes no sense, or the batch's size. */
  private static int setTimes(Batch batch, int first, Header header) {
    Rows rows = batch.rows;
    long[] fields = rows.fields();
    for (int row = first; row < rows.size(); row++) {
      int start = rows.start(row);
      EventKind kind = EventKind.of(rows.tag(row));
      if (!kind.isSound(fields, start)) {
        return row;
      }
      int startTime = start + START_TIME;
      batch.times[row] = header.nanosAt(fields[startTime] + fields[start + DURATION]);
      if (kind == EventKind.SCOPE_END) {
        fields[startTime] = Math.max(0, header.nanosAt(fields[startTime]));
      }
    }
    return rows.size();
  }

  private void addDetails(Batch batch, int first, ThreadsAndStacks known) {
    Batch.View event = batch.new View();
    for (int row = first; row < batch.size(); row++) {
      event.moveTo(row);
      if (wantsThreads) {
        batch.threads[row] = known.thread(event.get(Field.EVENT_THREAD));
      }
      if (wantsStacks) {
        boolean allocates = event.kind() == EventKind.ALLOCATION;
        batch.stacks[row] = allocates ? known.stack(event.get(Field.STACK_TRACE)) : null;
      }
    }
  }

  private long classify(long holes, long time) {
    boolean readable = !unreadable;
    unreadable = false;
    if (!readable || time < span.to() - LAST_SECOND) {
      return holes;
    }
    if (!decided) {
      decided = true;
      inFlight = order.couldBeInFlight(holes);
    }
    return inFlight ? -holes : holes;
  }

  /**
   * A thread reads the clock after it takes its number, and may be paused between. So an event is
   * no later than any that follows it.
   */
  private void makeTimesRise(Batch batch) {
    long[] times = batch.times;
    long ceiling = span.to();
    for (int i = batch.size() - 1; i >= 0; i--) {
      ceiling = Math.min(ceiling, times[i]);
      times[i] = Math.max(ceiling, latest);
    }
    if (batch.size() > 0) {
      latest = times[batch.size() - 1];
    }
  }
}
