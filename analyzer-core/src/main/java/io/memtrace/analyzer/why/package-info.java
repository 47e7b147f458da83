/** The answer of {@code memtrace why} for one process, and its wording. */
package io.memtrace.analyzer.why;
