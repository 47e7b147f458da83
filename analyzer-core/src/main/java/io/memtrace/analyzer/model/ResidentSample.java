package io.memtrace.analyzer.model;

import java.util.Map;

/**
 * One reading of the resident size.
 *
 * @param time nanoseconds since the epoch
 * @param parts they add up to it, or there are none. A kind that could not be told is absent
 */
public record ResidentSample(long time, long resident, Map<ResidentKind, Long> parts) {}
