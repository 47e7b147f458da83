package io.memtrace.system.agent;

import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetricProvider;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.util.ArrayList;
import java.util.List;

/** Uses Netty's three allocators, prints their own counters, and knows nothing of memtrace. */
final class NettyProgram {
  private static final List<Object> kept = new ArrayList<>();

  private NettyProgram() {}

  public static void main(String[] args) {
    // Netty's first use takes a few bytes that no allocator counts.
    new UnpooledByteBufAllocator(true).directBuffer(1).release();
    long before = DirectPool.capacity();
    print("useUnpooled", useUnpooled());
    // Where freeing is costly, as on JDK 25 with no native access, it leaves that to the collector.
    DirectPool.shrinkTo(before + 20_000_003);

    print("usePooled", usePooled());
    print("useAdaptive", useAdaptive());
  }

  static ByteBufAllocatorMetricProvider useUnpooled() {
    return serveAndLeak(new UnpooledByteBufAllocator(true));
  }

  static ByteBufAllocatorMetricProvider usePooled() {
    return serveAndLeak(new PooledByteBufAllocator(true));
  }

  static ByteBufAllocatorMetricProvider useAdaptive() {
    return serveAndLeak(new AdaptiveByteBufAllocator(true));
  }

  private static <A extends ByteBufAllocator> A serveAndLeak(A allocator) {
    serve(allocator);
    forgetToRelease(allocator);
    return allocator;
  }

  private static void serve(ByteBufAllocator allocator) {
    for (int i = 1; i <= 20; i++) {
      ByteBuf growing = allocator.directBuffer(101 * i);
      growing.writeZero(50_003 * i);
      growing.release();
    }
  }

  /** Larger than a pool's chunk, so that it is allocated here and not found in a pool. */
  private static void forgetToRelease(ByteBufAllocator allocator) {
    kept.add(allocator.directBuffer(20_000_003));
  }

  private static void print(String method, ByteBufAllocatorMetricProvider allocator) {
    kept.add(allocator);
    System.out.println(method + " " + allocator.metric().usedDirectMemory());
  }
}
