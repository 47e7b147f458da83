package io.memtrace.samples.service;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import java.nio.ByteBuffer;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;

/** Working memory that requests borrow. It grows to its bound and no further. */
final class ScratchPool {
  private static final int BUFFERS = 8;
  private static final int BUFFER_BYTES = 256 << 10;

  private final BlockingQueue<ByteBuffer> idle = new ArrayBlockingQueue<>(BUFFERS);
  private final Semaphore unmade = new Semaphore(BUFFERS);

  ByteBuffer borrow() throws InterruptedException {
    if (!unmade.tryAcquire()) {
      return idle.take();
    }
    try (Scope pool = Memtrace.scope("pool")) {
      ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);
      // It is never freed, so the token is not kept.
      Memtrace.allocated(Space.HOST, BUFFER_BYTES);
      return buffer;
    }
  }

  void giveBack(ByteBuffer buffer) {
    idle.add(buffer);
  }
}
