package io.memtrace.system.agent;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** Uses Arrow's allocator, prints its own counters, and knows nothing of memtrace. */
final class ArrowProgram {
  private static final List<ArrowBuf> kept = new ArrayList<>();

  private ArrowProgram() {}

  public static void main(String[] args) {
    BufferAllocator root = new RootAllocator();
    query(root);
    System.out.println("live " + root.getAllocatedMemory());
    System.out.println("peak " + root.getPeakMemoryAllocation());
  }

  static void query(BufferAllocator root) {
    BufferAllocator child = root.newChildAllocator("query", 0, Long.MAX_VALUE);
    for (int batch = 1; batch <= 8; batch++) {
      try (ArrowBuf scratch = child.buffer(300_001L * batch)) {
        scratch.setLong(0, batch);
        forgetToClose(child);
      }
    }
  }

  static void forgetToClose(BufferAllocator allocator) {
    kept.add(allocator.buffer(1 << 20));
  }
}
