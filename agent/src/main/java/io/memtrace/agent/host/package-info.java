/** Host memory, for any integration whose methods allocate and free by address. */
@NullMarked
package io.memtrace.agent.host;

import org.jspecify.annotations.NullMarked;
