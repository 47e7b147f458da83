package io.memtrace;

/**
 * The copies that a {@link Traffic} saw in one direction during its current interval.
 *
 * @param calls how many there were
 * @param bytes their total size
 */
public record CopyTotals(long calls, long bytes) {}
