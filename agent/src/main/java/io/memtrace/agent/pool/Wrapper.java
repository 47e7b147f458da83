package io.memtrace.agent.pool;

import org.jspecify.annotations.Nullable;

/** Added to a library's class, so that a hook can read one of its fields and run no other code. */
public interface Wrapper {
  @Nullable Object memtraceInner();
}
