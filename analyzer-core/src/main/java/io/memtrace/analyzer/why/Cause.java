package io.memtrace.analyzer.why;

import io.memtrace.analyzer.words.Text;

/** The kinds of memory that a finding can be about. {@code docs/why.md} explains each. */
public enum Cause {
  JAVA_HEAP,
  METASPACE,
  CODE_CACHE,
  THREADS,
  JVM_OTHER,
  DIRECT,
  NIO_CACHE,
  POOL_BUFFERS,
  POOL_IDLE,
  NATIVE,
  MAPPED,
  MALLOC_KEPT,
  DEVICE,
  TRACKED,
  UNEXPLAINED;

  public String key() {
    return Text.key(this).replace('_', '-');
  }

  /** The others are bounded, or are memory that nobody holds. */
  public boolean canLeak() {
    return this != CODE_CACHE && this != MALLOC_KEPT && this != POOL_IDLE && this != NIO_CACHE;
  }
}
