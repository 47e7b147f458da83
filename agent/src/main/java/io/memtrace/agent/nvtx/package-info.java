/** Makes scopes and blocks of the NVTX ranges that native libraries mark. */
@NullMarked
package io.memtrace.agent.nvtx;

import org.jspecify.annotations.NullMarked;
