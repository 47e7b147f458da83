package io.memtrace.analyzer.trace;

import io.memtrace.analyzer.jfr.Cursor;
import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Header;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Fills batches with events in order. An event that makes no sense counts as missing. */
final class Decoder {
  private static final long LAST_SECOND = 1_000_000_000;
  private static final int DIRECTIONS = 5;

  /** What reading one chunk needs. It lives as long as the chunk has events left. */
  private record Reader(Piece piece, Cursor cursor, Constants constants) {}

  private final EventOrder order;
  private final Stretch span;
  private final boolean wantsThreads;
  private final boolean wantsStacks;
  private final Map<SortedChunk, Reader> readers = new WeakHashMap<>();
  private final Map<List<String>, CallStack> distinctStacks = new HashMap<>();
  private long unreadable;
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
    batch.size = 0;
    SortedChunk previous = null;
    Reader reader = null;
    while (batch.size < Batch.CAPACITY) {
      SortedChunk chunk = order.next();
      if (chunk == null) {
        break;
      }
      if (reader == null || chunk != previous) {
        reader = readers.computeIfAbsent(chunk, this::readerOf);
        previous = chunk;
      }
      int offset = chunk.take();
      try {
        decode(reader, offset, batch);
      } catch (FormatException e) {
        Piece piece = reader.piece;
        piece.damaged(piece.chunk().problem(offset, String.valueOf(e.getMessage())));
        unreadable++;
      }
    }
    makeTimesRise(batch);
  }

  private Reader readerOf(SortedChunk chunk) {
    Piece piece = chunk.piece();
    return new Reader(piece, piece.chunk().cursor(), new Constants(piece, distinctStacks));
  }

  private void decode(Reader reader, int offset, Batch batch) {
    int index = batch.size;
    int row = batch.rows[index];
    long[] fields = batch.fields;
    Layout.Numbered type =
        Objects.requireNonNull(reader.piece.layout().numbered(reader.cursor.enterRecord(offset)));
    type.projection().read(reader.cursor, fields, row);
    validate(type.kind(), fields, row + Event.OWN);

    Header header = reader.piece.chunk().header();
    long ticks = fields[row + Event.START];
    long time = header.nanosAt(ticks + fields[row + Event.DURATION]);
    if (type.kind() == EventKind.SCOPE_END) {
      fields[row + Event.START] = Math.max(0, header.nanosAt(ticks));
    }
    if (wantsThreads) {
      batch.threads[index] = reader.constants.thread(fields[row + Event.THREAD]);
    }
    if (wantsStacks) {
      boolean allocates = type.kind() == EventKind.ALLOCATION;
      batch.stacks[index] = allocates ? reader.constants.stack(fields[row + Event.STACK]) : null;
    }
    batch.kinds[index] = (byte) type.kind().ordinal();
    batch.times[index] = time;
    long holes = order.takeSkipped() + unreadable;
    batch.holes[index] = holes == 0 ? 0 : classify(holes, time);
    batch.rows[index + 1] = row + type.projection().width();
    batch.size++;
  }

  private long classify(long holes, long time) {
    boolean readable = unreadable == 0;
    unreadable = 0;
    if (!readable || time < span.to() - LAST_SECOND) {
      return holes;
    }
    if (inFlight == null) {
      inFlight = order.couldBeInFlight(holes);
    }
    return inFlight ? -holes : holes;
  }

  /** The analysis indexes arrays by these ids, and adds up these sizes. */
  private static void validate(EventKind kind, long[] fields, int own) {
    boolean sound =
        switch (kind) {
          case CHECKPOINT -> fields[own + 2] >= 0;
          case SCOPE_BEGIN, SCOPE_END, PATH_BALANCE -> isPath(fields[own]);
          case COPY ->
              isPath(fields[own])
                  && fields[own + 2] >= 0
                  && fields[own + 2] < DIRECTIONS
                  && fields[own + 3] >= 0;
          case ALLOCATION, ALLOCATION_FAILED, FREE_FAILED, BALANCE -> isSized(fields, own);
          case FREE -> isSized(fields, own) && isPath(fields[own + 5]);
        };
    if (!sound) {
      throw new FormatException("an event has impossible values");
    }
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
    for (int i = batch.size - 1; i >= 0; i--) {
      ceiling = Math.min(ceiling, times[i]);
      times[i] = Math.max(ceiling, latest);
    }
    if (batch.size > 0) {
      latest = times[batch.size - 1];
    }
  }
}
