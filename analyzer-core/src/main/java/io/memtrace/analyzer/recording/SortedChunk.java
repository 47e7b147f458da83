package io.memtrace.analyzer.recording;

import com.carrotsearch.hppc.LongHashSet;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Projections;
import io.memtrace.analyzer.jfr.Records;
import io.memtrace.analyzer.jfr.RowReader;
import io.memtrace.analyzer.jfr.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where one ledger's events lie in a chunk, in the order of their numbers: 12 bytes an event. */
final class SortedChunk {
  private static final int HEADS_AT_ONCE = 512;

  /** An event's head ends with its number, and has the same columns for every kind. */
  private static final int NUMBER = EventKind.CHECKPOINT.column(Field.NUMBER);

  private static final int THREAD = EventKind.CHECKPOINT.column(Field.EVENT_THREAD);

  final IndexedChunk indexed;

  /** Its place among its process's chunks. */
  final int ordinal;

  private final LongHashSet threads = new LongHashSet();
  private final RowReader reader;
  private final Rows heads = new Rows(HEADS_AT_ONCE);
  private long lastThread = -1;
  private long[] numbers;
  private int[] offsets;
  private int count;
  private long lowest = Long.MAX_VALUE;
  private long highest;
  private int position;

  SortedChunk(IndexedChunk indexed, int ordinal, int copy, @Nullable Checkpoint closing) {
    this.indexed = indexed;
    this.ordinal = ordinal;
    numbers = new long[indexed.numberedEvents];
    offsets = new int[numbers.length];
    reader = indexed.rowReader();
    collect(copy);
    int collected = count;
    if (count > 0 && highest - lowest <= 2L * count + (1 << 16)) {
      sortDense();
    } else {
      sortSparse();
    }
    if (count < collected) {
      indexed.damaged(indexed.chunk.problem(0, "two events have the same number in the chunk"));
    }
    if (closing != null) {
      endWith(closing);
    }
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
    for (int i = count - 1; i >= position && numbers[i] > number; i--) {
      EventKind kind = readHead(i);
      if (kind != null && kind.isPerCall()) {
        into.add(heads.fields()[THREAD]);
      }
    }
  }

  long lastNumber() {
    return numbers[count - 1];
  }

  /** How many of the next events, up to a limit, have numbers with no hole between them. */
  int unbroken(int most) {
    int length = Math.min(most, remaining());
    while (numberAhead(length - 1) - numberAhead(0) != length - 1) {
      length = (length + 1) / 2;
    }
    return length;
  }

  /** Adds the next events to the rows, and stays where it is. */
  void read(int events, Rows rows) {
    reader.read(offsets, position, events, rows);
  }

  /** The offset of the next event. */
  int offset() {
    return offsets[position];
  }

  void skip(int events) {
    position += events;
  }

  private void collect(int copy) {
    Projections numbered = indexed.eventTypes.numbered;
    Records records = indexed.records();
    int[] found = new int[HEADS_AT_ONCE];
    boolean more = true;
    while (more) {
      heads.cutTo(0);
      records.readStarts(numbered, NUMBER + 1, heads, found);
      if (heads.room() > 0) {
        more = records.next();
        if (more && numbered.get(records.typeId()) != null) {
          found[heads.size()] = records.offset();
          try {
            reader.read(found, heads.size(), 1, heads);
          } catch (FormatException e) {
            indexed.damaged(records.offset(), e);
          }
        }
      }
      keep(found, copy);
    }
  }

  /** Keeps those that are this ledger's. */
  private void keep(int[] found, int copy) {
    long[] fields = heads.fields();
    for (int row = 0; row < heads.size(); row++) {
      long number = fields[heads.start(row) + NUMBER];
      long thread = fields[heads.start(row) + THREAD];
      if (number >>> Event.RANGE_BITS == copy && count < numbers.length) {
        numbers[count] = number;
        offsets[count++] = found[row];
        lowest = Math.min(lowest, number);
        highest = Math.max(highest, number);
        if (thread != lastThread && EventKind.of(heads.tag(row)).isPerCall()) {
          lastThread = thread;
          threads.add(thread);
        }
      }
    }
  }

  /** Drops what follows a checkpoint's last balance, if all its balances are there. */
  private void endWith(Checkpoint closing) {
    long due = closing.balances() + 1;
    int at = Arrays.binarySearch(numbers, 0, count, closing.number());
    for (; at >= 0 && at < count; at++) {
      EventKind kind = readHead(at);
      if (kind != null && isOfCheckpoint(kind) && --due == 0) {
        count = at + 1;
      }
    }
  }

  /** Whether the head that was just read is a checkpoint, or a balance that belongs to one. */
  private boolean isOfCheckpoint(EventKind kind) {
    return kind == EventKind.CHECKPOINT
        || (!kind.isPerCall() && heads.fields()[kind.column(Field.CHECKPOINT)] != 0);
  }

  /** Returns null for a damaged event. Only its start was checked when it was collected. */
  private @Nullable EventKind readHead(int index) {
    heads.cutTo(0);
    try {
      reader.read(offsets, index, 1, heads);
      return EventKind.of(heads.tag(0));
    } catch (FormatException e) {
      indexed.damaged(offsets[index], e);
      return null;
    }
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
    long[] sorted = LongHashSet.from(Arrays.copyOf(numbers, count)).toArray();
    Arrays.sort(sorted);
    int distinct = sorted.length;
    int[] placed = new int[distinct];
    for (int i = 0; i < count; i++) {
      placed[Arrays.binarySearch(sorted, 0, distinct, numbers[i])] = offsets[i];
    }
    numbers = sorted;
    offsets = placed;
    count = distinct;
  }
}
