/**
 * Reports the GPU memory of a JCuda program. With this module present, blocks get the device's
 * usage; calls through {@link io.memtrace.cuda.TracedRuntime} and {@link
 * io.memtrace.cuda.TracedDriver} also report each allocation, free and copy.
 */
@NullMarked
package io.memtrace.cuda;

import org.jspecify.annotations.NullMarked;
