package io.memtrace.analyzer.trace;

/** What the library's ledger said of one path and space. The totals run from its first call. */
public record Balance(
    long liveBytes,
    long liveCount,
    long allocations,
    long allocatedBytes,
    long frees,
    long freedBytes,
    long failedAllocations,
    long failedFrees) {}
