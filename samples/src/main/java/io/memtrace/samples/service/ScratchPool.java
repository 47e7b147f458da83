package io.memtrace.samples.service;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;

/** Working memory that requests borrow. It grows to its bound and no further. */
final class ScratchPool {
  private static final int BUFFERS = 8;
  private static final int BUFFER_BYTES = 256 << 10;

  private final BlockingQueue<NativeBuffer> idle = new ArrayBlockingQueue<>(BUFFERS);
  private final Semaphore unmade = new Semaphore(BUFFERS);

  NativeBuffer borrow() throws InterruptedException {
    if (!unmade.tryAcquire()) {
      return idle.take();
    }
    try (Scope pool = Memtrace.scope("pool")) {
      return new NativeBuffer(BUFFER_BYTES);
    }
  }

  void giveBack(NativeBuffer buffer) {
    idle.add(buffer);
  }
}
