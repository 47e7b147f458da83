/** The memory calls of JCuda and of native GPU libraries, and the device probe. */
@NullMarked
package io.memtrace.agent.cuda;

import org.jspecify.annotations.NullMarked;
