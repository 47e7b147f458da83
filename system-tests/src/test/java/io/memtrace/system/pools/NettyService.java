package io.memtrace.system.pools;

import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Leaks with each allocator that its arguments name, and knows nothing of memtrace. */
final class NettyService {
  static final int CACHED = 9001;

  /** Netty recycles its objects only on threads of this kind. */
  private static final ExecutorService FIRST = thread();

  private static final ExecutorService SECOND = thread();
  private static final List<Object> KEPT = new ArrayList<>();

  private NettyService() {}

  public static void main(String[] allocators) {
    try {
      for (String name : allocators) {
        System.out.println(name + " " + FIRST.submit(() -> leakWith(name)).get());
      }
      EchoServer.serve();
      System.exit(0);
    } catch (Throwable thrown) {
      thrown.printStackTrace(System.out);
      System.exit(1);
    }
  }

  private static long leakWith(String allocator) throws Exception {
    return switch (allocator) {
      case "Pooled" -> usePooled();
      case "Adaptive" -> useAdaptive();
      default -> useUnpooled();
    };
  }

  static long usePooled() throws Exception {
    return leak(new PooledByteBufAllocator(true));
  }

  static long useAdaptive() throws Exception {
    return leak(new AdaptiveByteBufAllocator(true));
  }

  static long useUnpooled() throws Exception {
    return leak(new UnpooledByteBufAllocator(true));
  }

  /** Returns the bytes that it leaked. */
  private static long leak(ByteBufAllocator allocator) throws Exception {
    RandomBuffers random = new RandomBuffers(allocator, SECOND);
    KEPT.add(random);
    long leaked = random.run();
    for (Fault fault : Fault.values()) {
      EmbeddedChannel channel =
          new EmbeddedChannel(Fault.Pipelines.of(fault).toArray(new ChannelHandler[0]));
      KEPT.add(channel);
      boolean grows = fault == Fault.FORGOTTEN_AFTER_IT_GREW;
      channel.writeInbound(receive(allocator, grows ? fault.bytes() / 2 : fault.bytes()));
      leaked += fault.bytes();
    }

    ByteBuf buffer = receive(allocator, CACHED);
    cache(buffer);
    print(buffer);
    buffer.release();
    return leaked + CACHED;
  }

  private static ByteBuf receive(ByteBufAllocator allocator, int bytes) {
    ByteBuf buffer = allocator.directBuffer(bytes).writeLong(8);
    KEPT.add(buffer);
    return buffer;
  }

  private static void cache(ByteBuf buffer) {
    buffer.retain();
  }

  private static void print(ByteBuf buffer) {
    buffer.retain(2).release(2);
  }

  private static ExecutorService thread() {
    return Executors.newSingleThreadExecutor(FastThreadLocalThread::new);
  }
}
