package io.memtrace.system.pools;

import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.FastThreadLocal;

/** Leaks one buffer in a pipeline, and leaves nothing of Netty's on its thread. */
final class OneLeak {
  static final int BYTES = 70_001;

  private OneLeak() {}

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new Fault.Retain(), new Fault.Release());
    channel.writeInbound(new UnpooledByteBufAllocator(true, true).directBuffer(BYTES));
    channel.finish();
    FastThreadLocal.removeAll();
  }
}
