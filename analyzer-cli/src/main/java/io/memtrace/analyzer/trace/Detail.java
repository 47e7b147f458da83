package io.memtrace.analyzer.trace;

/** What a replay looks up in the constant pools only when it is asked to. */
public enum Detail {
  THREADS,
  STACKS
}
