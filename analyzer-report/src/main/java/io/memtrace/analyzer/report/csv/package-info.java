/** The formats for spreadsheets and for RAFT's plots. */
package io.memtrace.analyzer.report.csv;
