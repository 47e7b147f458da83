package io.memtrace.junit.examples;

import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.junit.MemoryBudget;
import io.netty.buffer.PooledByteBufAllocator;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@MemoryBudget(allocations = 0)
public class Budgeted {
  @BeforeEach
  void prepare() {
    ByteBuffer.allocateDirect(1000).clear();
  }

  @Test
  @MemoryBudget(allocations = 2, bytes = 300)
  void atTheLimit() {
    ByteBuffer.allocateDirect(100).clear();
    ByteBuffer.allocateDirect(200).clear();
  }

  @Test
  void underTheClassBudget() {
    ByteBuffer.allocateDirect(5).clear();
  }

  @Test
  @MemoryBudget(bytes = 4)
  @MemoryBudget(copies = 0)
  void twoForOneSpace() {
    ByteBuffer.allocateDirect(5).clear();
  }

  @Test
  void onAThread() {
    Threads.runToEnd(new Thread(() -> ByteBuffer.allocateDirect(5).clear()));
  }

  /** A new thread has no buffer of NIO's yet. */
  @Test
  void onlySetUp(@TempDir Path folder) {
    Threads.runToEnd(new Thread(() -> Files.isSymbolicLink(folder)));
  }

  @Test
  @MemoryBudget
  @MemoryBudget(space = "pool:netty", bytes = 2999)
  void freedAgain() {
    for (int i = 0; i < 3; i++) {
      PooledByteBufAllocator.DEFAULT.directBuffer(1000).release();
    }
  }

  @Test
  @MemoryBudget(space = "device:0", copies = 1)
  @MemoryBudget(space = "pinned", copies = 2, copiedBytes = 299)
  void uploads() {
    Memtrace.copied(Direction.HOST_TO_DEVICE, 100);
    Memtrace.copied(Direction.DEVICE_TO_HOST, 200);
  }

  @Test
  @MemoryBudget(space = "host", copies = 0)
  void otherEnd() {
    Memtrace.copied(Direction.DEVICE_TO_DEVICE, 100);
  }
}
