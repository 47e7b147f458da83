/** Readings from the operating system, the GPU driver and the JVM, and the budget for them. */
@NullMarked
package io.memtrace.internal.probe;

import org.jspecify.annotations.NullMarked;
