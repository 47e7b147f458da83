/** Heat spreading along a rod, on a GPU. The only sample that needs JCuda. */
@NullMarked
package io.memtrace.samples.gpu;

import org.jspecify.annotations.NullMarked;
