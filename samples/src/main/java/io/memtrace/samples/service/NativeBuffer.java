package io.memtrace.samples.service;

import io.memtrace.Allocation;
import io.memtrace.Memtrace;
import io.memtrace.Space;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** A direct buffer that reports its allocation and its free. */
final class NativeBuffer implements AutoCloseable {
  private static final Consumer<ByteBuffer> FREE = cleaner();

  private final ByteBuffer bytes;
  private final Allocation token;

  NativeBuffer(int size) {
    bytes = ByteBuffer.allocateDirect(size);
    token = Memtrace.allocated(Space.HOST, size);
  }

  ByteBuffer bytes() {
    return bytes;
  }

  @Override
  public void close() {
    FREE.accept(bytes);
    token.release();
  }

  /** Java 17 has no other way to free a direct buffer before the garbage collector does. */
  private static Consumer<ByteBuffer> cleaner() {
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      Method invokeCleaner = type.getMethod("invokeCleaner", ByteBuffer.class);
      return buffer -> {
        try {
          invokeCleaner.invoke(unsafe, buffer);
        } catch (ReflectiveOperationException refused) {
          throw new IllegalStateException("cannot free a direct buffer", refused);
        }
      };
    } catch (ReflectiveOperationException absent) {
      throw new IllegalStateException("this JVM cannot free a direct buffer", absent);
    }
  }
}
