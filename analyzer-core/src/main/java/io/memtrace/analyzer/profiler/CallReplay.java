package io.memtrace.analyzer.profiler;

import static io.memtrace.analyzer.profiler.ProfilerChunk.ADDRESS;
import static io.memtrace.analyzer.profiler.ProfilerChunk.SIZE;
import static io.memtrace.analyzer.profiler.ProfilerChunk.STACK;
import static io.memtrace.analyzer.profiler.ProfilerChunk.THREAD;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.EventSink;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.RecordedThread;
import io.memtrace.analyzer.model.TimeRange;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns calls into numbered events, and is itself the event that is being replayed. */
final class CallReplay implements Event {
  /** The id of the only path, and that of the only space. */
  static final int ID = 1;

  private final EventSink sink;
  private final TimeRange span;
  private final long interval;
  private final boolean wantsStacks;
  private final @Nullable LiveBlocks live;

  private CallOrder.@Nullable Run call;
  private EventKind kind = EventKind.CHECKPOINT;
  private long time;
  private long number;
  private long size;

  CallReplay(EventSink sink, TimeRange span, long interval, boolean hasFrees, boolean wantsStacks) {
    this.sink = sink;
    this.span = span;
    this.interval = interval;
    this.wantsStacks = wantsStacks;
    this.live = hasFrees ? new LiveBlocks() : null;
    this.time = span.from();
  }

  /** A whole checkpoint with no balance says that none of the recorded memory was live before. */
  void open() {
    tell(EventKind.CHECKPOINT, 0);
  }

  /**
   * A free is recorded after it is done, so another thread may get the address first. An allocation
   * therefore frees what was at its address. The late free then takes the new block: too little is
   * live for that block's life, but nobody is blamed for memory that is gone.
   */
  void take(CallOrder.Run next) {
    call = next;
    time = Math.max(time, Math.min(next.time(), span.to()));
    if (live != null && live.remove(next.row[ADDRESS])) {
      tell(EventKind.FREE, live.size);
    }
    if (next.row[SIZE] > 0) {
      tell(EventKind.ALLOCATION, next.row[SIZE]);
      if (live != null) {
        live.add(next.row[ADDRESS], number, size);
      }
    }
  }

  private void tell(EventKind what, long bytes) {
    kind = what;
    size = bytes;
    number++;
    sink.event(this);
  }

  /**
   * A call is sampled with the chance of its size in the interval, so it stands for that many
   * bytes.
   */
  @Override
  public long bytes() {
    return Math.max(size, interval);
  }

  @Override
  public long count() {
    return size >= interval ? 1 : Math.round((double) interval / size);
  }

  @Override
  public long get(Field field) {
    return switch (field) {
      case NUMBER -> number;
      case PATH, OWNER_PATH, SPACE -> ID;
      case BYTES -> bytes();
      case ALLOCATION -> live == null ? 0 : live.number;
      case FULL, WHOLE -> 1;
      default -> 0;
    };
  }

  @Override
  public RecordedThread thread() {
    CallOrder.Run run = Objects.requireNonNull(call);
    return run.from.constants().thread(run.row[THREAD]);
  }

  @Override
  public @Nullable CallStack stack() {
    return wantsStacks && call != null && kind == EventKind.ALLOCATION
        ? call.from.constants().stack(call.row[STACK])
        : null;
  }

  @Override
  public EventKind kind() {
    return kind;
  }

  @Override
  public long time() {
    return time;
  }

  @Override
  public long number() {
    return number;
  }

  @Override
  public int path() {
    return ID;
  }

  @Override
  public long block() {
    return 0;
  }

  @Override
  public int space() {
    return ID;
  }
}
