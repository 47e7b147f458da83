package io.memtrace.analyzer.trace;

import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Header;
import io.memtrace.analyzer.jfr.Rows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Fills batches with events in order. An event that makes no sense counts as missing. */
final class Decoder {
  private static final long LAST_SECOND = 1_000_000_000;
  private static final int DIRECTIONS = 5;

  private final EventOrder order;
  private final Stretch span;
  private final boolean wantsThreads;
  private final boolean wantsStacks;

  /** They live as long as their chunk has events left. */
  private final Map<SortedChunk, Constants> constants = new WeakHashMap<>();

  private final Map<List<String>, CallStack> distinctStacks = new HashMap<>();

  /** The numbers since the last sound event, and whether one of them could not be read. */
  private long missing;

  private boolean unreadable;
  private long latest;

  /** Decided at the first hole of the last second, for all that follow. */
  private @Nullable Boolean inFlight;

  Decoder(EventOrder order, Stretch span, Set<Detail> details) {
    this.order = order;
    this.span = span;
    this.wantsThreads = details.contains(Detail.THREADS);
    this.wantsStacks = details.contains(Detail.STACKS);
    this.latest = span.from();
  }

  Stretch span() {
    return span;
  }

  /** Leaves the batch empty at the end. */
  void fill(Batch batch) {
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
    int sound = setTimes(batch, first, chunk.piece().chunk().header());
    if (sound < batch.size()) {
      failure = new FormatException("an event has impossible values");
      batch.rows.cutTo(sound);
    }
    if (wantsThreads || wantsStacks) {
      addDetails(
          batch,
          first,
          constants.computeIfAbsent(chunk, key -> new Constants(key.piece(), distinctStacks)));
    }
    order.take(chunk, sound - first);
    missing = holes;
    if (holes > 0 && sound > first) {
      batch.holes[first] = classify(holes, batch.times[first]);
      missing = 0;
    }
    if (failure != null) {
      chunk.piece().damaged(chunk.offset(), failure);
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
      EventKind kind = EventKind.of(rows, row);
      if (!isSound(kind, fields, start + Event.OWN)) {
        return row;
      }
      long ticks = fields[start + Event.START];
      batch.times[row] = header.nanosAt(ticks + fields[start + Event.DURATION]);
      if (kind == EventKind.SCOPE_END) {
        fields[start + Event.START] = Math.max(0, header.nanosAt(ticks));
      }
    }
    return rows.size();
  }

  private void addDetails(Batch batch, int first, Constants known) {
    Rows rows = batch.rows;
    for (int row = first; row < rows.size(); row++) {
      if (wantsThreads) {
        batch.threads[row] = known.thread(rows.fields()[rows.start(row) + Event.THREAD]);
      }
      if (wantsStacks) {
        boolean allocates = EventKind.of(rows, row) == EventKind.ALLOCATION;
        batch.stacks[row] =
            allocates ? known.stack(rows.fields()[rows.start(row) + Event.STACK]) : null;
      }
    }
  }

  private long classify(long holes, long time) {
    boolean readable = !unreadable;
    unreadable = false;
    if (!readable || time < span.to() - LAST_SECOND) {
      return holes;
    }
    if (inFlight == null) {
      inFlight = order.couldBeInFlight(holes);
    }
    return inFlight ? -holes : holes;
  }

  /** The analysis indexes arrays by these ids, and adds up these sizes. */
  private static boolean isSound(EventKind kind, long[] fields, int own) {
    return switch (kind) {
      case CHECKPOINT -> fields[own + 2] >= 0 && fields[own + 4] >= 0;
      case SCOPE_BEGIN, SCOPE_END, PATH_BALANCE -> isPath(fields[own]);
      case COPY ->
          isPath(fields[own])
              && fields[own + 2] >= 0
              && fields[own + 2] < DIRECTIONS
              && fields[own + 3] >= 0;
      case ALLOCATION, ALLOCATION_FAILED, FREE_FAILED, BALANCE -> isSized(fields, own);
      case FREE -> isSized(fields, own) && isPath(fields[own + 5]);
    };
  }

  private static boolean isSized(long[] fields, int own) {
    long space = fields[own + 2];
    return isPath(fields[own]) && space > 0 && space <= Names.HIGHEST_SPACE && fields[own + 3] >= 0;
  }

  private static boolean isPath(long id) {
    return id > 0 && id <= Names.HIGHEST_PATH;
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
