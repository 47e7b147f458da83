/**
 * The live allocations. Nothing here needs JCuda, so under the agent one table serves every copy of
 * JCuda and the native libraries, and each can free what another allocated.
 */
@NullMarked
package io.memtrace.cuda.internal.holdings;

import org.jspecify.annotations.NullMarked;
