package io.memtrace.system.agent;

import io.memtrace.system.support.RawMemory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Uses each of the JDK's routes to host memory, and knows nothing of memtrace. */
final class HostProgram {
  static final long TOO_MUCH = 1L << 60;
  static final int OVER_THE_LIMIT = 9 << 20;

  private static final List<Object> kept = new ArrayList<>();

  private HostProgram() {}

  public static void main(String[] args) throws Exception {
    // First use loads classes, which can allocate: keep that out of the scopes.
    RawMemory.free(RawMemory.allocate(8));
    try (AutoCloseable arena = Arenas.confined()) {
      Arenas.allocate(arena, 8, 8);
    }

    long before = DirectPool.capacity();
    useBuffers();
    System.out.println("buffers " + (DirectPool.capacity() - before));
    useRaw();
    useFailingReallocation();
    useTooMuch();
    useWrongSizes();
    System.out.println("segments " + useArenas());
    long held = DirectPool.capacity();
    useAndDrop();
    DirectPool.shrinkTo(held);
    contend();
  }

  static void useBuffers() {
    kept.add(ByteBuffer.allocateDirect(1001));
    kept.add(ByteBuffer.allocateDirect(0));
    kept.add(ByteBuffer.allocateDirect(30_003).slice().duplicate());
  }

  static void useRaw() {
    long address = RawMemory.reallocate(RawMemory.allocate(1001), 2003);
    RawMemory.reallocate(address, 0);
    RawMemory.reallocate(0, 17);
    RawMemory.free(RawMemory.allocate(0));
  }

  static void useFailingReallocation() {
    long address = RawMemory.allocate(501);
    printFailure(() -> RawMemory.reallocate(address, TOO_MUCH));
    RawMemory.free(RawMemory.allocate(99));
    RawMemory.free(address);
  }

  static void useTooMuch() {
    printFailure(() -> RawMemory.allocate(TOO_MUCH + 8));
    try {
      kept.add(ByteBuffer.allocateDirect(OVER_THE_LIMIT));
    } catch (OutOfMemoryError limit) {
      System.out.println("over the limit");
    }
    RawMemory.allocate(OVER_THE_LIMIT + 5);
  }

  static void useWrongSizes() {
    printFailure(() -> RawMemory.allocate(-16));
    printFailure(() -> kept.add(ByteBuffer.allocateDirect(-16)));
  }

  static long useArenas() throws Exception {
    try (AutoCloseable arena = Arenas.confined()) {
      Arenas.allocate(arena, 5003, 1);
    }
    AutoCloseable open = Arenas.confined();
    kept.add(open);
    return Arenas.allocate(open, 1001, 4096) + Arenas.allocate(open, 13, 1);
  }

  static void useAndDrop() {
    ByteBuffer.allocateDirect(700_001).put((byte) 1);
  }

  /** Equal sizes make malloc hand the same addresses from thread to thread. */
  static void useInTurns() {
    for (int i = 0; i < 2000; i++) {
      RawMemory.free(RawMemory.reallocate(RawMemory.allocate(3001), 200_003));
    }
  }

  private static void contend() throws InterruptedException {
    List<Thread> threads =
        IntStream.range(0, 4).mapToObj(i -> new Thread(HostProgram::useInTurns)).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private static void printFailure(Runnable failing) {
    try {
      failing.run();
    } catch (OutOfMemoryError | IllegalArgumentException e) {
      System.out.println(e + " " + List.of(e.getStackTrace()).subList(0, 3));
    }
  }
}
