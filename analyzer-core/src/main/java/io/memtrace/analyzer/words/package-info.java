/** How sizes, times and users' labels are written, in every message and report. */
package io.memtrace.analyzer.words;
