package io.memtrace.analyzer.fleet;

import java.util.stream.LongStream;

/**
 * How a size varies across processes. Each figure is one that some process has: of two in the
 * middle, the median is the higher, so that a doubt counts for the process that is compared.
 */
public record Spread(long lowest, long median, long percentile90, long highest) {
  /** There must be at least one. */
  static Spread of(LongStream sizes) {
    long[] all = sizes.sorted().toArray();
    return new Spread(
        all[0], all[all.length / 2], all[(int) (all.length * 9L / 10)], all[all.length - 1]);
  }

  static long median(LongStream sizes) {
    return of(sizes).median();
  }
}
