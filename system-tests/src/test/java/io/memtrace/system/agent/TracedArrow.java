package io.memtrace.system.agent;

import io.memtrace.Allocation;
import io.memtrace.Memtrace;
import io.memtrace.Space;
import org.apache.arrow.memory.AllocationManager;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** The factory that the docs of release 0.1.0 had programs paste. It reports each buffer itself. */
record TracedArrow(BufferAllocator source) implements AllocationManager.Factory {
  static BufferAllocator over(BufferAllocator source) {
    var config = RootAllocator.configBuilder().allocationManagerFactory(new TracedArrow(source));
    return new RootAllocator(config.build());
  }

  @Override
  public AllocationManager create(BufferAllocator accounting, long size) {
    ArrowBuf memory = source.buffer(size);
    Allocation token = Memtrace.allocated(Space.named("arrow"), size);
    return new AllocationManager(accounting) {
      @Override
      public long getSize() {
        return size;
      }

      @Override
      protected long memoryAddress() {
        return memory.memoryAddress();
      }

      @Override
      protected void release0() {
        memory.close();
        token.release();
      }
    };
  }

  @Override
  public ArrowBuf empty() {
    return source.getEmpty();
  }
}
