package io.memtrace.system.support;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;

/**
 * {@code sun.misc.Unsafe}, through method handles because javac warns about any mention of it.
 * After its first few hundred calls, a method here needs no heap.
 */
public final class RawMemory {
  private static final MethodHandle ALLOCATE = find("allocateMemory", long.class, long.class);
  private static final MethodHandle REALLOCATE =
      find("reallocateMemory", long.class, long.class, long.class);
  private static final MethodHandle FREE = find("freeMemory", void.class, long.class);
  private static final MethodHandle PUT = find("putLong", void.class, long.class, long.class);
  private static final MethodHandle GET = find("getLong", long.class, long.class);
  private static final MethodHandle CLEAN = find("invokeCleaner", void.class, ByteBuffer.class);

  private RawMemory() {}

  public static long allocate(long bytes) {
    try {
      return (long) ALLOCATE.invokeExact(bytes);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  public static long reallocate(long address, long bytes) {
    try {
      return (long) REALLOCATE.invokeExact(address, bytes);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  public static void free(long address) {
    try {
      FREE.invokeExact(address);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  public static void put(long address, long value) {
    try {
      PUT.invokeExact(address, value);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  public static long get(long address) {
    try {
      return (long) GET.invokeExact(address);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  /** Frees a direct buffer now. */
  public static void clean(ByteBuffer buffer) {
    try {
      CLEAN.invokeExact(buffer);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  private static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return (RuntimeException) thrown;
  }

  private static MethodHandle find(String name, Class<?> result, Class<?>... parameters) {
    try {
      Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
      field.setAccessible(true);
      return MethodHandles.lookup().bind(field.get(null), name, methodType(result, parameters));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no Unsafe", e);
    }
  }
}
