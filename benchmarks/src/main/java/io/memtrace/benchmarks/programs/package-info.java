/** What is measured. Each of these runs in a JVM of its own. */
@NullMarked
package io.memtrace.benchmarks.programs;

import org.jspecify.annotations.NullMarked;
