package io.memtrace.analyzer.event;

import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.RecordedThread;
import org.jspecify.annotations.Nullable;

/** The event that is being replayed. A source may reuse it for the next one, so do not keep it. */
public interface Event {
  /** Each copy of the library in a JVM has a range of numbers with this many bits. */
  int RANGE_BITS = 48;

  EventKind kind();

  /** Nanoseconds since the epoch. It never falls from one event to the next. */
  long time();

  /** One of the fields that its kind has. */
  long get(Field field);

  /** The thread, if {@link Detail#THREADS} was asked for. */
  RecordedThread thread();

  /** An allocation's call stack, if {@link Detail#STACKS} was asked for and one was recorded. */
  @Nullable CallStack stack();

  /** How many allocations or frees it stands for, which is more than one only if it is a sample. */
  default long count() {
    return 1;
  }

  default boolean is(Field flag) {
    return get(flag) != 0;
  }

  /** It and the four below are read so often that they have methods of their own. */
  long number();

  int path();

  long block();

  int space();

  long bytes();
}
