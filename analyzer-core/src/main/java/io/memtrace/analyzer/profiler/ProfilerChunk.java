package io.memtrace.analyzer.profiler;

import io.memtrace.analyzer.jfr.Chunk;
import io.memtrace.analyzer.jfr.ConstantPools;
import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Metadata;
import io.memtrace.analyzer.jfr.Projection;
import io.memtrace.analyzer.jfr.Records;
import io.memtrace.analyzer.jfr.Struct;
import io.memtrace.analyzer.jfr.Type;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.RecordedThread;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A chunk that async-profiler wrote, and what one walk through it found. */
public final class ProfilerChunk {
  /** The places of a call's fields in a row. */
  static final int TICKS = 0;

  static final int THREAD = 1;
  static final int STACK = 2;
  static final int ADDRESS = 3;
  static final int SIZE = 4;
  static final List<String> FIELDS =
      List.of("startTime", "eventThread", "stackTrace", "address", "size");

  /** A call that claims to be over a year after its chunk's start is not believed. */
  private static final long LONGEST_CHUNK_NANOS = 1L << 55;

  /** Looks up a chunk's threads and call stacks by their ids. */
  public interface Constants {
    RecordedThread thread(long id);

    @Nullable CallStack stack(long id);
  }

  final Chunk chunk;
  final Supplier<Constants> constants;
  private final Metadata metadata;
  private final BiConsumer<Integer, FormatException> damaged;
  private final long mallocType;
  private final long freeType;
  private final @Nullable Projection malloc;
  private final @Nullable Projection free;

  long mallocs;
  long frees;

  /** One allocation was taken for every so many bytes; 0 if all were, or if it is not told here. */
  long interval;

  /** The header of an unfinished chunk has no end, so it is then the time of the last call. */
  long endNanos;

  private long pid;

  /** {@code damaged} hears of each call that cannot be read, by its offset. */
  public ProfilerChunk(
      Chunk chunk,
      Metadata metadata,
      Supplier<Constants> constants,
      BiConsumer<Integer, FormatException> damaged) {
    this.chunk = chunk;
    this.metadata = metadata;
    this.constants = constants;
    this.damaged = damaged;
    Type mallocs = type("profiler.Malloc");
    Type frees = type("profiler.Free");
    mallocType = idOf(mallocs);
    freeType = idOf(frees);
    malloc = mallocs == null ? null : new Projection(mallocs, FIELDS, (byte) 0);
    free = frees == null ? null : new Projection(frees, FIELDS, (byte) 0);
    endNanos = chunk.header().endNanos();
    survey();
    if (!isFinished()) {
      findEnd();
    }
  }

  /** Only a session's first chunk tells it. */
  public OptionalLong pid() {
    return pid > 0 ? OptionalLong.of(pid) : OptionalLong.empty();
  }

  boolean isFinished() {
    return chunk.header().finished();
  }

  public boolean hasAllocations() {
    return mallocs > 0;
  }

  Records records() {
    return new Records(chunk, metadata);
  }

  /** Moves on to the next call that can be read, and fills the row. A free has a size of 0. */
  boolean nextCall(Records records, long[] row) {
    while (records.next()) {
      Projection call =
          records.typeId() == mallocType ? malloc : records.typeId() == freeType ? free : null;
      try {
        if (call != null) {
          call.read(records.fields(), row, 0);
          if (row[SIZE] >>> 48 != 0) {
            throw new FormatException("an allocation has an impossible size");
          }
          return true;
        }
      } catch (FormatException e) {
        damaged.accept(records.offset(), e);
      }
    }
    return false;
  }

  private void survey() {
    long setting = idOf(type("jdk.ActiveSetting"));
    long jvm = idOf(type("jdk.JVMInformation"));
    ConstantPools pools = new ConstantPools(chunk, metadata);
    Records records = records();
    while (records.next()) {
      if (records.typeId() == mallocType) {
        mallocs++;
      } else if (records.typeId() == freeType) {
        frees++;
      } else if (records.typeId() == setting || records.typeId() == jvm) {
        try {
          note(pools.event(records.offset()));
        } catch (FormatException e) {
          damaged.accept(records.offset(), e);
        }
      }
    }
  }

  private void findEnd() {
    long[] row = new long[FIELDS.size()];
    for (Records records = records(); nextCall(records, row); ) {
      long time = chunk.header().nanosAt(row[TICKS]);
      if (time - chunk.header().startNanos() < LONGEST_CHUNK_NANOS) {
        endNanos = Math.max(endNanos, time);
      }
    }
  }

  private void note(Struct event) {
    pid = Math.max(pid, event.number("pid"));
    String value = event.text("value");
    if ("nativemem".equals(event.text("name")) && value != null && value.matches("\\d{1,14}")) {
      interval = Long.parseLong(value);
    }
  }

  private static long idOf(@Nullable Type type) {
    return type == null ? -1 : type.id();
  }

  private @Nullable Type type(String name) {
    return metadata.types().stream().filter(t -> t.name().equals(name)).findFirst().orElse(null);
  }
}
