package io.memtrace.benchmarks.workloads;

/** Work that comes in steps of about 20 ms, which are the same in every JVM. */
interface Workload extends AutoCloseable {
  /** Returns how many units it did. */
  int step() throws Exception;

  /** The CPU time so far that is in this process only to make the load. */
  default long clientNanos() {
    return 0;
  }

  @Override
  default void close() {}
}
