/** Rewrites classes as they load, so that they call the hooks. */
@NullMarked
package io.memtrace.agent.rewrite;

import org.jspecify.annotations.NullMarked;
