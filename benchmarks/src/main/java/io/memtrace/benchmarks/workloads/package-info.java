/** Real libraries at work, for measuring what a tool costs a whole process. */
@NullMarked
package io.memtrace.benchmarks.workloads;

import org.jspecify.annotations.NullMarked;
