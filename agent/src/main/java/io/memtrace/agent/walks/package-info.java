/** The Java stacks that the C library walks, and their names. */
@NullMarked
package io.memtrace.agent.walks;

import org.jspecify.annotations.NullMarked;
