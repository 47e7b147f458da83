package io.memtrace.analyzer.event;

import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.ResidentSample;

/** What the JVM or the kernel said of the whole process at one moment, outside the ledger. */
public sealed interface Observation {
  /** Nanoseconds since the epoch. */
  long time();

  /** What a {@link Level} measures. All are bytes unless they say otherwise. */
  enum Quantity {
    RESIDENT,
    PEAK_RESIDENT,
    CONTAINER_LIMIT,
    /** All that the container is charged for, the page cache too. */
    CONTAINER_USAGE,
    MAX_HEAP,
    /** 1 if the JVM touches each page of the heap as it commits it. */
    HEAP_PRETOUCHED,
    /** The part of the resident heap that is only a further view of the same pages. */
    HEAP_COUNTED_AGAIN,
    METASPACE,
    /** In use, of one code heap. */
    CODE_CACHE,
    DIRECT_BUFFERS,
    /** Committed, of one category of Native Memory Tracking. */
    NMT,
    RESERVED_STACKS,
    STACK_SIZE,
    /** How many platform threads are alive. */
    THREADS,
    /** When the JVM started, in nanoseconds since the epoch. */
    JVM_START
  }

  /** {@code of} names the part that was measured, or is "" where there is only one. */
  record Level(long time, Quantity quantity, String of, long value) implements Observation {}

  record Heap(long time, long committed, long used, boolean afterCollection)
      implements Observation {}

  /** {@code trackedMappings} is the part of the mapped files that {@code mapped:file} holds. */
  record Breakdown(ResidentSample sample, long trackedMappings) implements Observation {
    @Override
    public long time() {
      return sample.time();
    }
  }

  /** How many live threads have names of one pattern, and where they were started. */
  record Threads(long time, String name, long count, CallStack stack) implements Observation {}

  /** One thread was started, or was seen to be alive, and then has no stack. */
  record ThreadAlive(long time, long id, String name, CallStack stack) implements Observation {}

  record ThreadEnded(long time, long id) implements Observation {}

  /** How many class loaders of one class there are. */
  record Loaders(long time, String type, long count) implements Observation {}

  /** The JVM began to shut down, or wrote the recording out as it crashed. */
  record Exit(long time, boolean crashed) implements Observation {}
}
