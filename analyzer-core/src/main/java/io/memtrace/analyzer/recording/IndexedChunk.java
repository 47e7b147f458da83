package io.memtrace.analyzer.recording;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongHashSet;
import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.jfr.Chunk;
import io.memtrace.analyzer.jfr.ConstantPools;
import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Records;
import io.memtrace.analyzer.jfr.RowReader;
import io.memtrace.analyzer.jfr.Struct;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A chunk that can be read, and what the first pass found in it. */
final class IndexedChunk {
  /** How long after its last flush an unfinished chunk's events are believed. */
  private static final long LONGEST_UNFLUSHED_NANOS = 3_600_000_000_000L;

  final Chunk chunk;
  final EventTypes eventTypes;
  final @Nullable IndexedChunk previous;

  /** The whole checkpoints, and the first of the others from each ledger. */
  final List<Checkpoint> checkpoints = new ArrayList<>();

  private final LongHashSet ledgers = new LongHashSet();
  private final IntArrayList gaugeOffsets = new IntArrayList();
  private @Nullable Problem damage;
  int numberedEvents;

  @Nullable JvmIdentity jvm;

  /** HOSTNAME in the environment of its JVM, which a container sets. */
  @Nullable String hostVariable;

  /** Whether JFR itself says that it dropped events. */
  boolean reportsLoss;

  /** Whether a crashing JVM wrote it out, which runs no hook. */
  boolean crashed;

  private long endNanos;

  /** {@code previous} is the chunk that its JVM wrote just before, if that is in the input. */
  IndexedChunk(Chunk chunk, EventTypes eventTypes, @Nullable IndexedChunk previous) {
    this.chunk = chunk;
    this.eventTypes = eventTypes;
    this.previous = previous;
    this.endNanos = chunk.header().endNanos();
  }

  /** The whole checkpoints of one copy of the library, in order. */
  List<Checkpoint> wholeCheckpoints(int copy) {
    return checkpoints.stream()
        .filter(checkpoint -> checkpoint.whole() && checkpoint.copy() == copy)
        .sorted(Comparator.comparingLong(Checkpoint::number))
        .toList();
  }

  long startNanos() {
    return chunk.header().startNanos();
  }

  long endNanos() {
    return endNanos;
  }

  synchronized @Nullable Problem damage() {
    return damage;
  }

  /** Keeps the first damage that any pass finds. */
  synchronized void damaged(@Nullable Problem problem) {
    if (damage == null) {
      damage = problem;
    }
  }

  void damaged(int offset, FormatException cause) {
    damaged(chunk.problem(offset, String.valueOf(cause.getMessage())));
  }

  /**
   * Whether every event is filled by the fields of its type. A changed byte can give one another
   * type or number, and it is then passed over unread. It takes a walk, so ask only when there is a
   * hole.
   */
  boolean verifyRecords() {
    Records records = records();
    while (records.next()) {
      if (!records.fitsItsType()) {
        damaged(chunk.problem(records.offset(), "an event does not fit its type"));
      }
    }
    return damage() == null;
  }

  Records records() {
    return new Records(chunk, eventTypes.metadata);
  }

  RowReader rowReader() {
    return new RowReader(chunk, eventTypes.numbered);
  }

  ConstantPools pools() {
    return new ConstantPools(chunk, eventTypes.metadata);
  }

  /** Walks the chunk once, and adds its names to those of each copy of the library. */
  void index(IntFunction<NameSightings> namesOfCopy) {
    Records records = records();
    ConstantPools pools = pools();
    boolean unfinished = !chunk.header().finished();
    for (EventTypes.Role role = skipToNotable(records, unfinished);
        role != null;
        role = skipToNotable(records, unfinished)) {
      try {
        note(role, records.offset(), pools, namesOfCopy);
        if (unfinished) {
          extendTo(pools.event(records.offset()));
        }
      } catch (FormatException e) {
        damaged(records.offset(), e);
      }
    }
    damaged(records.damage());
  }

  void gauges(Consumer<Gauge> sink) {
    ConstantPools pools = pools();
    for (int i = 0; i < gaugeOffsets.size(); i++) {
      try {
        Struct event = pools.event(gaugeOffsets.get(i));
        long time = chunk.header().nanosAt(event.number("startTime"));
        Objects.requireNonNull(GaugeReader.READERS.get(event.type().name()))
            .accept(new GaugeReader(event, time, sink));
      } catch (FormatException e) {
        damaged(gaugeOffsets.get(i), e);
      }
    }
  }

  /** Returns null at the end. */
  private EventTypes.@Nullable Role skipToNotable(Records records, boolean everyEvent) {
    EventTypes.Role role = null;
    while (role == null) {
      numberedEvents += everyEvent ? 0 : records.passOver(eventTypes.onlyCounted);
      if (!records.next()) {
        return null;
      }
      role = eventTypes.role(records.typeId());
    }
    return role;
  }

  private void note(
      EventTypes.Role role,
      int offset,
      ConstantPools pools,
      IntFunction<NameSightings> namesOfCopy) {
    switch (role) {
      case NAME -> {
        Struct name = pools.event(offset);
        namesOfCopy.apply((int) name.number("copy")).add(name, this, offset);
      }
      case CHECKPOINT -> {
        numberedEvents++;
        Checkpoint found = Checkpoint.of(pools.event(offset), chunk.header());
        if (found.whole() || ledgers.add(found.ledger())) {
          checkpoints.add(found);
        }
      }
      case GAUGE -> gaugeOffsets.add(offset);
      case JVM -> jvm = JvmIdentity.of(pools.event(offset));
      case ENVIRONMENT -> {
        Struct variable = pools.event(offset);
        if ("HOSTNAME".equals(variable.text("key"))) {
          hostVariable = variable.text("value");
        }
      }
      case DATA_LOSS -> reportsLoss = true;
      case CRASH -> crashed = true;
      case NUMBERED -> numberedEvents++;
    }
  }

  /** An unfinished chunk goes on after the last flush that its header knows of. */
  private void extendTo(Struct event) {
    long time = chunk.header().nanosAt(event.number("startTime") + event.number("duration"));
    if (time > endNanos && time - chunk.header().endNanos() < LONGEST_UNFLUSHED_NANOS) {
      endNanos = time;
    }
  }
}
