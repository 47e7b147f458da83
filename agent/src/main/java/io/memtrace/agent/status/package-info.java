/** Answers {@code memtrace top} and {@code memtrace attach --load} through the attach socket. */
@NullMarked
package io.memtrace.agent.status;

import org.jspecify.annotations.NullMarked;
