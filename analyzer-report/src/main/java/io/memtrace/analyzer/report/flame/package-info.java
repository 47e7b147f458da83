/** Flame graphs, as SVG and as folded stacks. */
package io.memtrace.analyzer.report.flame;
