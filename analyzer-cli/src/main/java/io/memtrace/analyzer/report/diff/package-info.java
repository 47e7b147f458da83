/** The comparison of two recordings, and the reports of {@code memtrace diff}. */
@NullMarked
package io.memtrace.analyzer.report.diff;

import org.jspecify.annotations.NullMarked;
