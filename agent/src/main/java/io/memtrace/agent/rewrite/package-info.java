/**
 * Changes classes as they load. An integration is a package with a {@link
 * io.memtrace.agent.rewrite.Rewrite}, which picks the methods, and with the hooks that those call.
 */
@NullMarked
package io.memtrace.agent.rewrite;

import org.jspecify.annotations.NullMarked;
