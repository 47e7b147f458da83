package io.memtrace.analyzer.trace;

import org.jspecify.annotations.Nullable;

/** Some thousands of decoded events, passed from the decoder's thread to the analysis and back. */
final class Batch {
  static final int CAPACITY = 4096;

  private static final EventKind[] KINDS = EventKind.values();

  /** One row of fields for each event, as wide as its kind needs. */
  final long[] fields = new long[CAPACITY * EventKind.WIDEST];

  final int[] rows = new int[CAPACITY + 1];
  final byte[] kinds = new byte[CAPACITY];
  final long[] times = new long[CAPACITY];

  /** How many numbers are missing before each event; negated if those were in flight. */
  final long[] holes = new long[CAPACITY];

  final @Nullable RecordedThread[] threads = new RecordedThread[CAPACITY];
  final @Nullable CallStack[] stacks = new CallStack[CAPACITY];
  int size;

  EventKind kind(int index) {
    return KINDS[kinds[index]];
  }
}
