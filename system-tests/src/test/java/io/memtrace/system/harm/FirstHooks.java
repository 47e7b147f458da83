package io.memtrace.system.harm;

import io.memtrace.system.support.RawMemory;
import java.nio.ByteBuffer;

/** Meets the agent's hooks for the first time, between two lines of output. */
public final class FirstHooks {
  /** Its loading tells which thread of the log does the work. */
  private static final class Marker {}

  private FirstHooks() {}

  public static void main(String[] args) throws InterruptedException {
    RawMemory.free(0);
    Thread fresh = new Thread(FirstHooks::work);
    System.out.println("begin");
    fresh.start();
    fresh.join();
    System.out.println("end");
  }

  private static void work() {
    new Marker();
    long[] addresses = new long[5000];
    for (int i = 0; i < addresses.length; i++) {
      addresses[i] = aScopeWithALabelThatJfrPools();
    }
    for (long address : addresses) {
      RawMemory.free(address);
    }
    try {
      RawMemory.allocate(1L << 60);
    } catch (OutOfMemoryError expected) {
      RawMemory.clean(ByteBuffer.allocateDirect(1));
    }
  }

  private static long aScopeWithALabelThatJfrPools() {
    return RawMemory.reallocate(RawMemory.allocate(8), 16);
  }
}
