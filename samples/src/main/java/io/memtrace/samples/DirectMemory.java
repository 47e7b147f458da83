package io.memtrace.samples;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;

/**
 * A direct buffer that is freed on demand, and not at some later garbage collection. That takes an
 * arena from Java 22 on and {@code Unsafe} before, so it goes through reflection.
 */
final class DirectMemory {
  private final ByteBuffer bytes;
  private final AutoCloseable owner;

  private DirectMemory(ByteBuffer bytes, AutoCloseable owner) {
    this.bytes = bytes;
    this.owner = owner;
  }

  static DirectMemory allocate(int size) {
    try {
      return Runtime.version().feature() >= 22 ? fromArena(size) : fromByteBuffer(size);
    } catch (ReflectiveOperationException e) {
      if (e instanceof InvocationTargetException && e.getCause() instanceof OutOfMemoryError full) {
        throw full;
      }
      throw new IllegalStateException(e);
    }
  }

  ByteBuffer bytes() {
    return bytes;
  }

  void free() {
    try {
      owner.close();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static DirectMemory fromArena(int size) throws ReflectiveOperationException {
    Class<?> arenas = Class.forName("java.lang.foreign.Arena");
    Class<?> segments = Class.forName("java.lang.foreign.MemorySegment");
    Object arena = arenas.getMethod("ofConfined").invoke(null);
    Object segment = arenas.getMethod("allocate", long.class).invoke(arena, (long) size);
    ByteBuffer bytes = (ByteBuffer) segments.getMethod("asByteBuffer").invoke(segment);
    return new DirectMemory(bytes, (AutoCloseable) arena);
  }

  private static DirectMemory fromByteBuffer(int size) throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    ByteBuffer bytes = ByteBuffer.allocateDirect(size);
    return new DirectMemory(
        bytes,
        () ->
            unsafe.getMethod("invokeCleaner", ByteBuffer.class).invoke(instance.get(null), bytes));
  }
}
