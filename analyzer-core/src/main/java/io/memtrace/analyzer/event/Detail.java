package io.memtrace.analyzer.event;

/** What a replay works out only when it is asked to. */
public enum Detail {
  THREADS,
  STACKS,
  /** The figures of each block. */
  BLOCKS
}
