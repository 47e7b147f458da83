/** JCuda: its memory calls, and the device probe. */
@NullMarked
package io.memtrace.agent.cuda;

import org.jspecify.annotations.NullMarked;
