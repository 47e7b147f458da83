package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.EventSink;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.jfr.Rows;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.RecordedThread;
import io.memtrace.analyzer.model.TimeRange;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some thousands of decoded events, passed from the decoder's thread to the analysis and back. */
final class Batch {
  static final int CAPACITY = 4096;

  final Rows rows = new Rows(CAPACITY);
  final long[] times = new long[CAPACITY];

  /** How many numbers are missing before each event; negated if those were in flight. */
  final long[] holes = new long[CAPACITY];

  final @Nullable RecordedThread[] threads = new RecordedThread[CAPACITY];
  final @Nullable CallStack[] stacks = new CallStack[CAPACITY];

  int size() {
    return rows.size();
  }

  /** Takes the time of the event before its first, and returns that of its last. */
  long deliver(EventSink sink, long timeBefore) {
    View event = new View();
    for (int i = 0; i < size(); i++) {
      if (holes[i] != 0) {
        sink.missing(
            Math.abs(holes[i]),
            new TimeRange(i == 0 ? timeBefore : times[i - 1], times[i]),
            holes[i] < 0);
      }
      event.moveTo(i);
      sink.event(event);
    }
    return times[size() - 1];
  }

  /** One of the batch's events at a time. */
  final class View implements Event {
    /** Every kind that has one of these has it in the same column. */
    private static final int NUMBER = EventKind.FREE.column(Field.NUMBER);

    private static final int BLOCK = EventKind.FREE.column(Field.BLOCK);
    private static final int SPACE = EventKind.FREE.column(Field.SPACE);
    private static final int BYTES = EventKind.FREE.column(Field.BYTES);

    private final long[] fields = rows.fields();
    private int index;
    private int start;
    private EventKind kind = EventKind.FREE;

    void moveTo(int row) {
      index = row;
      start = rows.start(row);
      kind = EventKind.of(rows.tag(row));
    }

    @Override
    public EventKind kind() {
      return kind;
    }

    @Override
    public long time() {
      return times[index];
    }

    @Override
    public long get(Field field) {
      return fields[start + kind.column(field)];
    }

    @Override
    public long number() {
      return fields[start + NUMBER];
    }

    @Override
    public int path() {
      return (int) get(Field.PATH);
    }

    @Override
    public long block() {
      return fields[start + BLOCK];
    }

    @Override
    public int space() {
      return (int) fields[start + SPACE];
    }

    @Override
    public long bytes() {
      return fields[start + BYTES];
    }

    @Override
    public RecordedThread thread() {
      return Objects.requireNonNullElse(threads[index], RecordedThread.UNKNOWN);
    }

    @Override
    public @Nullable CallStack stack() {
      return stacks[index];
    }
  }
}
