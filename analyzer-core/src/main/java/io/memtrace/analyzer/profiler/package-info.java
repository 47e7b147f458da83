/** Reads async-profiler's {@code nativemem} events as the allocations and frees of one space. */
package io.memtrace.analyzer.profiler;
