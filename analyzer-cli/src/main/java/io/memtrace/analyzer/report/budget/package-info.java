/** Budgets: how they are written, what they measure, and the verdict of {@code memtrace check}. */
@NullMarked
package io.memtrace.analyzer.report.budget;

import org.jspecify.annotations.NullMarked;
