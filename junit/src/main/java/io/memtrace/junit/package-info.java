/** Checks a JUnit test's off-heap and GPU memory. Start at {@link io.memtrace.junit.NoLeaks}. */
@NullMarked
package io.memtrace.junit;

import org.jspecify.annotations.NullMarked;
