package io.memtrace.benchmarks.programs;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;

/** Allocates and frees direct buffers 20 calls deep, knowing nothing of memtrace. */
public final class DirectBuffers {
  private static final int BUFFERS = 400_000;
  private static final int DEPTH = 20;
  private static final MethodHandle FREE = cleaner();
  private static final ByteBuffer[] RECENT = new ByteBuffer[256];

  private DirectBuffers() {}

  public static void main(String[] arguments) {
    churn(DEPTH);
    churn(DEPTH);
    long start = System.nanoTime();
    churn(DEPTH);
    System.out.println((double) (System.nanoTime() - start) / BUFFERS + " ns each");
  }

  private static void churn(int depth) {
    if (depth > 0) {
      churn(depth - 1);
      return;
    }
    for (int i = 0; i < BUFFERS; i++) {
      replace(i % RECENT.length, 1024 + i % 4096);
    }
  }

  private static void replace(int slot, int bytes) {
    if (RECENT[slot] != null) {
      free(RECENT[slot]);
    }
    RECENT[slot] = ByteBuffer.allocateDirect(bytes);
  }

  static void free(ByteBuffer buffer) {
    try {
      FREE.invokeExact(buffer);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static MethodHandle cleaner() {
    try {
      Class<?> unsafe = Class.forName("sun.misc.Unsafe");
      Field instance = unsafe.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      MethodType type = MethodType.methodType(void.class, ByteBuffer.class);
      return MethodHandles.lookup()
          .findVirtual(unsafe, "invokeCleaner", type)
          .bindTo(instance.get(null));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
