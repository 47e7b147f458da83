package io.memtrace.agent.netty;

import io.memtrace.agent.pool.PoolLibrary;
import io.memtrace.agent.pool.PoolRewrite;

/** Makes Netty report its single off-heap buffers, and who is given them. */
public final class BufferRewrite extends PoolRewrite {
  public BufferRewrite() {
    super("/buffer/", "/channel/", "/handler/codec/", "/util/internal/");
  }

  @Override
  protected PoolLibrary library() {
    return NettyPlans.LIBRARY;
  }
}
