package io.memtrace.analyzer.trace;

import com.carrotsearch.hppc.LongHashSet;
import io.memtrace.analyzer.jfr.Cursor;
import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Records;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where one ledger's events lie in a chunk, in the order of their numbers: 12 bytes an event. */
final class SortedChunk {
  private final Piece piece;
  private final int ordinal;
  private final LongHashSet threads = new LongHashSet();
  private final long[] fields = new long[EventKind.WIDEST];
  private long lastThread = -1;
  private long[] numbers;
  private int[] offsets;
  private int count;
  private long lowest = Long.MAX_VALUE;
  private long highest;
  private int position;

  SortedChunk(Piece piece, int ordinal, int copy, @Nullable Checkpoint closing) {
    this.piece = piece;
    this.ordinal = ordinal;
    numbers = new long[piece.numberedEvents()];
    offsets = new int[numbers.length];
    Records records = piece.records();
    boolean more = true;
    while (more) {
      more = collectNext(records, copy);
    }
    int collected = count;
    if (count > 0 && highest - lowest <= 2L * count + (1 << 16)) {
      sortDense();
    } else {
      sortSparse();
    }
    if (count < collected) {
      piece.damaged(piece.chunk().problem(0, "two events have the same number in the chunk"));
    }
    if (closing != null) {
      endWith(closing);
    }
  }

  Piece piece() {
    return piece;
  }

  /** Its place among its process's chunks. */
  int ordinal() {
    return ordinal;
  }

  /** How many threads wrote its per-call events. */
  int threads() {
    return threads.size();
  }

  int remaining() {
    return count - position;
  }

  /** The next event's number, or {@link Long#MAX_VALUE} if there is none. */
  long peek() {
    return position < count ? numbers[position] : Long.MAX_VALUE;
  }

  /** The number of one of the remaining events, counted from 0. */
  long numberAhead(int index) {
    return numbers[position + index];
  }

  /** Adds the threads that wrote a remaining per-call event with a higher number than this. */
  void threadsAfter(long number, LongHashSet into) {
    Cursor cursor = piece.chunk().cursor();
    for (int i = count - 1; i >= position && numbers[i] > number; i--) {
      Layout.Numbered type = enter(cursor, i);
      if (type.kind().isPerCall()) {
        type.projection().readThrough(cursor, type.numberAt(), fields);
        into.add(fields[Event.THREAD]);
      }
    }
  }

  long lastNumber() {
    return numbers[count - 1];
  }

  /** Moves past the next event, and returns its offset. */
  int take() {
    return offsets[position++];
  }

  /** Notes the next record if it is one of this ledger's events; returns false at the end. */
  private boolean collectNext(Records records, int copy) {
    if (count == numbers.length || !records.next()) {
      return false;
    }
    Layout.Numbered type = piece.layout().numbered(records.typeId());
    if (type == null) {
      return true;
    }
    try {
      type.projection().readThrough(records.fields(), type.numberAt(), fields);
    } catch (FormatException e) {
      piece.damaged(piece.chunk().problem(records.offset(), String.valueOf(e.getMessage())));
      return true;
    }
    long number = fields[Event.NUMBER];
    if (number >>> Checkpoint.RANGE_BITS == copy) {
      numbers[count] = number;
      offsets[count++] = records.offset();
      lowest = Math.min(lowest, number);
      highest = Math.max(highest, number);
      if (fields[Event.THREAD] != lastThread && type.kind().isPerCall()) {
        lastThread = fields[Event.THREAD];
        threads.add(lastThread);
      }
    }
    return true;
  }

  /** Drops what follows a checkpoint's last balance, if all its balances are there. */
  private void endWith(Checkpoint closing) {
    Cursor cursor = piece.chunk().cursor();
    long due = closing.balances() + 1;
    int at = Arrays.binarySearch(numbers, 0, count, closing.number());
    for (; at >= 0 && at < count; at++) {
      if (!enter(cursor, at).kind().isPerCall() && --due == 0) {
        count = at + 1;
      }
    }
  }

  private Layout.Numbered enter(Cursor cursor, int index) {
    return Objects.requireNonNull(piece.layout().numbered(cursor.enterRecord(offsets[index])));
  }

  /** Numbers are nearly always dense, so each event can be put straight in its place. */
  private void sortDense() {
    int[] placed = new int[(int) (highest - lowest + 1)];
    for (int i = 0; i < count; i++) {
      placed[(int) (numbers[i] - lowest)] = offsets[i];
    }
    closeUp(placed);
  }

  private void closeUp(int[] placed) {
    int kept = 0;
    for (int i = 0; i < placed.length; i++) {
      if (placed[i] != 0) {
        numbers[kept] = lowest + i;
        offsets[kept++] = placed[i];
      }
    }
    count = kept;
  }

  private void sortSparse() {
    long[] sorted = Arrays.stream(numbers, 0, count).sorted().toArray();
    int distinct = 0;
    for (long number : sorted) {
      if (distinct == 0 || number != sorted[distinct - 1]) {
        sorted[distinct++] = number;
      }
    }
    int[] placed = new int[distinct];
    for (int i = 0; i < count; i++) {
      placed[Arrays.binarySearch(sorted, 0, distinct, numbers[i])] = offsets[i];
    }
    numbers = sorted;
    offsets = placed;
    count = distinct;
  }
}
