/** The reports of {@code memtrace leaks}. */
@NullMarked
package io.memtrace.analyzer.report.leaks;

import org.jspecify.annotations.NullMarked;
