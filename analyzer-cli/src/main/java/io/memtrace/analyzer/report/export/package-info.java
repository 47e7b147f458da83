/** The formats that other tools read: spreadsheets, RAFT's plots, pprof and Perfetto. */
@NullMarked
package io.memtrace.analyzer.report.export;

import org.jspecify.annotations.NullMarked;
