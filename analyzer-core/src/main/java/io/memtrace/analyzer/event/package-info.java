/** One process's events in order, as the analysis takes them from any source. */
package io.memtrace.analyzer.event;
