package io.memtrace.junit.examples;

import io.memtrace.junit.MemoryBudget;
import io.memtrace.junit.NoLeaks;
import io.netty.buffer.PooledByteBufAllocator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

public class WithoutLibrary {
  @BeforeAll
  static void useNetty() {
    PooledByteBufAllocator.DEFAULT.directBuffer(1).release();
  }

  @Test
  @NoLeaks
  void empty() {}

  @Test
  @NoLeaks
  void netty() {
    PooledByteBufAllocator.DEFAULT.directBuffer(7001);
  }

  @Test
  @MemoryBudget(space = "hots", allocations = 0)
  void misspelt() {}
}
