package io.memtrace.benchmarks;

/** Measures one group of rows on one JDK. */
interface Section {
  void measure(Lab lab, Results results) throws Exception;
}
