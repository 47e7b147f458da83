/** What the analysis of one process returns. All of it is immutable, and holds no input. */
package io.memtrace.analyzer.result;
