/** Chrome's trace events, for Perfetto. */
package io.memtrace.analyzer.report.perfetto;
