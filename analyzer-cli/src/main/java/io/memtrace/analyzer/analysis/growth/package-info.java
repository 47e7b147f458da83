/** What is still held, for how long, and whether it grows. {@code docs/leaks.md} has the rule. */
@NullMarked
package io.memtrace.analyzer.analysis.growth;

import org.jspecify.annotations.NullMarked;
