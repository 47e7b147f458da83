package io.memtrace.analyzer.trace;

import io.memtrace.analyzer.jfr.Rows;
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
}
