package io.memtrace.system.pools;

import io.memtrace.system.support.RawMemory;
import io.netty.buffer.PooledByteBufAllocator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;

/** Uses Arrow, prints Arrow's own count, and knows nothing of memtrace. */
final class ArrowQuery {
  static final int HANDED_OVER = 1 << 21;
  static final int FOREIGN = 777_001;
  static final int PAST_NETTYS_LIMIT = 1 << 27;

  private static final BufferAllocator ROOT = new RootAllocator();
  private static final BufferAllocator SCAN = ROOT.newChildAllocator("scan", 0, Long.MAX_VALUE);
  private static final BufferAllocator SINK = ROOT.newChildAllocator("sink", 0, Long.MAX_VALUE);

  private ArrowQuery() {}

  /** With an argument, it also meets the limit of the Netty below it. */
  public static void main(String[] args) {
    churn();
    handOver();
    wrap(SCAN, 1234).close();
    wrap(SCAN, FOREIGN);
    meetLimits();
    if (args.length > 0) {
      refused(() -> ROOT.buffer(PAST_NETTYS_LIMIT));
      refused(() -> PooledByteBufAllocator.DEFAULT.directBuffer(PAST_NETTYS_LIMIT + 1));
    }
    System.out.println("live " + ROOT.getAllocatedMemory());
  }

  private static void churn() {
    Random random = new Random(13);
    List<ArrowBuf> held = new ArrayList<>(List.of(SCAN.buffer(20_000_003)));
    for (int step = 0; step < 1000; step++) {
      ArrowBuf some = held.get(random.nextInt(held.size()));
      switch (held.size() < 10 ? 0 : random.nextInt(5)) {
        case 0 -> held.add(SCAN.buffer(1 + random.nextInt(50_000)));
        case 1 -> held.add(some.getReferenceManager().retain(some, ROOT));
        case 2 -> held.add(transfer(some, ROOT));
        default -> held.remove(random.nextInt(held.size())).close();
      }
    }
  }

  private static void handOver() {
    try (ArrowBuf batch = SCAN.buffer(HANDED_OVER)) {
      transfer(batch, SINK);
    }
  }

  private static ArrowBuf transfer(ArrowBuf buffer, BufferAllocator to) {
    return buffer.getReferenceManager().transferOwnership(buffer, to).getTransferredBuffer();
  }

  private static ArrowBuf wrap(BufferAllocator allocator, int bytes) {
    return allocator.wrapForeignAllocation(
        new ForeignAllocation(bytes, RawMemory.allocate(bytes)) {
          @Override
          protected void release0() {
            RawMemory.free(memoryAddress());
          }
        });
  }

  private static void meetLimits() {
    try (BufferAllocator small = ROOT.newChildAllocator("small", 0, 1000);
        var reservation = small.newReservation()) {
      refused(() -> small.buffer(2048));
      refused(() -> wrap(small, 3001));
      if (reservation.add(4096L)) {
        throw new AssertionError("reserved");
      }
    }
  }

  private static void refused(Runnable request) {
    try {
      request.run();
    } catch (OutOfMemoryException | OutOfMemoryError expected) {
      return;
    }
    throw new AssertionError("granted");
  }
}
