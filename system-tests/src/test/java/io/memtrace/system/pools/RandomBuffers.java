package io.memtrace.system.pools;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.CompositeByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;

/** Does all that can be done to a buffer, in a seeded order, and keeps its own count. */
final class RandomBuffers {
  /** One reference, which a view or a composite holds on these buffers. */
  private record Held(ByteBuf handle, List<ByteBuf> buffers) {}

  private final Random random = new Random(13);
  private final List<Held> held = new ArrayList<>();
  private final ByteBufAllocator allocator;
  private final ExecutorService otherThread;

  RandomBuffers(ByteBufAllocator allocator, ExecutorService otherThread) {
    this.allocator = allocator;
    this.otherThread = otherThread;
  }

  /** Returns the capacity of the off-heap buffers that it leaves unreleased. */
  long run() throws Exception {
    for (int step = 0; step < 1500; step++) {
      switch (held.size() < 20 ? 0 : random.nextInt(9)) {
        case 0, 1 -> allocate(1 + random.nextInt(20_000));
        case 2 -> share(held.get(random.nextInt(held.size())));
        case 3 -> resize(held.get(random.nextInt(held.size())));
        case 4 -> compose(take(), take());
        case 5 -> take().handle.release();
        case 6 -> release(take().handle);
        case 7 -> useUncounted();
        default -> allocator.ioBuffer().writeZero(random.nextInt(9000)).release();
      }
    }
    // Larger than a chunk, so that a pool gives it memory of its own.
    allocate(17_000_003);

    IdentityHashMap<ByteBuf, Integer> live = new IdentityHashMap<>();
    held.forEach(each -> each.buffers.forEach(buffer -> live.put(buffer, buffer.capacity())));
    return live.values().stream().mapToLong(capacity -> capacity).sum();
  }

  private void allocate(int bytes) {
    ByteBuf buffer = allocator.directBuffer(bytes).writeByte(1);
    held.add(new Held(buffer, List.of(buffer)));
  }

  private void share(Held shared) {
    ByteBuf view =
        switch (random.nextInt(4)) {
          case 0 -> shared.handle.retainedSlice(0, 1);
          case 1 -> shared.handle.retainedDuplicate();
          case 2 -> shared.handle.slice(0, 1).retain();
          default -> shared.handle.retain();
        };
    held.add(new Held(view, shared.buffers));
  }

  /** Views would be left pointing at the old memory, so only a buffer that has none changes. */
  @SuppressWarnings("ReferenceEquality") // Buffers with equal contents are equal.
  private void resize(Held one) {
    if (one.handle == one.buffers.get(0) && one.handle.refCnt() == 1) {
      int capacity = one.handle.capacity();
      int change = random.nextBoolean() ? random.nextInt(9) - 4 : random.nextInt(60_000) - 30_000;
      one.handle.capacity(Math.max(1, capacity + change));
    }
  }

  private void compose(Held first, Held second) {
    CompositeByteBuf both = allocator.compositeDirectBuffer(Integer.MAX_VALUE);
    both.addComponents(true, first.handle, second.handle);
    List<ByteBuf> buffers = new ArrayList<>(first.buffers);
    buffers.addAll(second.buffers);
    held.add(new Held(both, buffers));
  }

  private void release(ByteBuf buffer) throws Exception {
    otherThread.submit(() -> buffer.release()).get();
  }

  private void useUncounted() {
    held.add(new Held(allocator.heapBuffer(100).writeByte(1), List.of(Unpooled.EMPTY_BUFFER)));
    ByteBuf wrapped = Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(100));
    held.add(new Held(wrapped, List.of(Unpooled.EMPTY_BUFFER)));
  }

  private Held take() {
    return held.remove(random.nextInt(held.size()));
  }
}
