/** A program whose GPU memory is all taken by a native library, which marks NVTX ranges. */
@NullMarked
package io.memtrace.samples.nvtx;

import org.jspecify.annotations.NullMarked;
