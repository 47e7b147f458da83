package io.memtrace.junit.examples;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.junit.NoLeaks;
import io.netty.buffer.PooledByteBufAllocator;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NoLeaks
public class Leaking {
  private static final Queue<Object> KEPT = new ConcurrentLinkedQueue<>();

  @Test
  void netty() {
    PooledByteBufAllocator.DEFAULT.directBuffer(7001);
  }

  @Test
  void arrow() {
    new RootAllocator().buffer(8192);
  }

  @Test
  void arena() throws Exception {
    Arenas.allocate(7003, true);
  }

  @Test
  void keptBuffer() {
    KEPT.add(ByteBuffer.allocateDirect(1));
  }

  @Test
  void keptMapping(@TempDir Path folder) throws Exception {
    try (FileChannel file = FileChannel.open(Files.write(folder.resolve("a"), new byte[4096]))) {
      KEPT.add(file.map(FileChannel.MapMode.READ_ONLY, 0, 4096));
    }
  }

  @Test
  void reported() {
    try (var scope = Memtrace.scope("load")) {
      KEPT.add(Memtrace.allocated(Space.named("slabs"), 7005));
    }
  }

  @Test
  void thread() {
    Threads.runToEnd(new Thread(() -> keep(7007)));
  }

  @Test
  void threadsOfThreads() throws Exception {
    Thread inner = Threads.lightest(() -> keep(7009));
    Threads.runToEnd(Threads.lightest(() -> Threads.runToEnd(inner)));
  }

  @Test
  void poolLeftRunning() throws Exception {
    Executors.newSingleThreadExecutor(Threads::daemon).submit(() -> keep(7011)).get();
  }

  @Test
  void manyThreads() throws Exception {
    for (int i = 0; i < 100; i++) {
      Threads.runToEnd(Threads.lightest(() -> keep(1)));
    }
  }

  private static void keep(int bytes) {
    KEPT.add(ByteBuffer.allocateDirect(bytes));
  }
}
