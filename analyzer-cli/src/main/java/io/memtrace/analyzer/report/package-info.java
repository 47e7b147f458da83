/** From figures to output: one class for each format, and {@code Format} to list them. */
@NullMarked
package io.memtrace.analyzer.report;

import org.jspecify.annotations.NullMarked;
