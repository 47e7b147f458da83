/**
 * From chunks to memtrace's events, by process and in order.
 *
 * <p>The input is passed twice. The first pass indexes the names and the checkpoints, which say
 * whose each chunk is. A replay then sorts one process's events by number and decodes them on other
 * threads while the analysis runs.
 */
package io.memtrace.analyzer.recording;
