package io.memtrace.system.agent;

import io.netty.buffer.PooledByteBufAllocator;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** The same query over Netty's pool, on an allocator that reports each buffer. */
final class ArrowRecipeProgram {
  private ArrowRecipeProgram() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    BufferAllocator root = TracedArrow.over(new RootAllocator());
    // This class takes a byte of its own as it loads.
    Class.forName("org.apache.arrow.memory.util.MemoryUtil");
    ArrowProgram.query(root);
    System.out.println("live " + root.getAllocatedMemory());
    System.out.println("peak " + root.getPeakMemoryAllocation());
    System.out.println("chunks " + pooledBytes());
  }

  /** Arrow does not give out the Netty pool under it. */
  private static long pooledBytes() throws ReflectiveOperationException {
    Class<?> manager = Class.forName("org.apache.arrow.memory.netty.NettyAllocationManager");
    Object wrapper = field(manager, "INNER_ALLOCATOR", null);
    Object pool = field(wrapper.getClass(), "allocator", wrapper);
    return ((PooledByteBufAllocator) pool).metric().usedDirectMemory();
  }

  private static Object field(Class<?> type, String name, Object owner)
      throws ReflectiveOperationException {
    var field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }
}
