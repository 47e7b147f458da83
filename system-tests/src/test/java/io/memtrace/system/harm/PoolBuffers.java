package io.memtrace.system.harm;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** The libraries' single buffers. Each has memory of its own, so it counts alike in two spaces. */
final class PoolBuffers {
  private PoolBuffers() {}

  /** Its buffer passes a handler, which retains and releases it. */
  static final class Netty extends Allocator {
    private static final ByteBufAllocator UNPOOLED = new UnpooledByteBufAllocator(true, true);

    /** Logging an overflow at the edge of the stack could spoil the JDK's own classes. */
    private static final Logger LOG = Logger.getLogger("io.netty");

    private final ChannelPipeline pipeline = new EmbeddedChannel(new Borrow()).pipeline();
    private ByteBuf buffer;

    Netty() {
      super("pool:netty", false);
      LOG.setLevel(Level.OFF);
    }

    @Override
    List<String> spaces() {
      return List.of(space, "host");
    }

    @Override
    void allocate(int bytes) {
      buffer = UNPOOLED.directBuffer(bytes);
      pipeline.fireChannelRead(buffer);
    }

    @Override
    void free() {
      buffer.release();
    }
  }

  private static final class Borrow extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      ((ByteBuf) message).retain().release();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable overflow) {}
  }

  /** Its buffer is handed to another allocator. */
  static final class Arrow extends Allocator {
    private final BufferAllocator root =
        new RootAllocator(RootAllocator.configBuilder().roundingPolicy(bytes -> bytes).build());
    private final BufferAllocator child = root.newChildAllocator("child", 0, Long.MAX_VALUE);
    private ArrowBuf buffer;

    Arrow() {
      super("pool:arrow", false);
    }

    @Override
    List<String> spaces() {
      return List.of(space, "host");
    }

    @Override
    void allocate(int bytes) {
      ArrowBuf first = root.buffer(bytes);
      buffer = first.getReferenceManager().transferOwnership(first, child).getTransferredBuffer();
      first.close();
    }

    @Override
    void free() {
      buffer.close();
    }
  }
}
