/**
 * What the hooks on Netty and on Arrow share. Both keep a buffer's token in a field that is added
 * to the library's own object, since looking it up in a table would cost more than the pool does.
 */
@NullMarked
package io.memtrace.agent.pool;

import org.jspecify.annotations.NullMarked;
