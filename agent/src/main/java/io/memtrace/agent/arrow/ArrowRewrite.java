package io.memtrace.agent.arrow;

import io.memtrace.agent.pool.PoolLibrary;
import io.memtrace.agent.pool.PoolRewrite;

/** Makes Arrow report its single buffers, and the allocator that is handed each. */
public final class ArrowRewrite extends PoolRewrite {
  public ArrowRewrite() {
    super("/memory/");
  }

  @Override
  protected PoolLibrary library() {
    return ArrowPlans.LIBRARY;
  }
}
