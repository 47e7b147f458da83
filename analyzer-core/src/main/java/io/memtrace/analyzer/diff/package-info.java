/** The comparison of two processes. */
package io.memtrace.analyzer.diff;
