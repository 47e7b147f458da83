package io.memtrace.analyzer.trace;

/** What the probes gave at the two ends of a block, in bytes. A negative value was not read. */
public record Probed(
    long peakResidentBefore,
    long peakResidentAfter,
    long deviceUsedBefore,
    long deviceUsedAfter,
    long heapAllocated) {
  static final long UNREAD = -1;
}
