/** Temporary files, for what would not fit in the heap. */
package io.memtrace.analyzer.scratch;
