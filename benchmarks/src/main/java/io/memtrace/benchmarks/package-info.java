/** One class for each group of rows in the table, and what they share. They run child JVMs. */
@NullMarked
package io.memtrace.benchmarks;

import org.jspecify.annotations.NullMarked;
