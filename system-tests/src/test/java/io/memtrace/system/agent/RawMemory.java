package io.memtrace.system.agent;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;

/** {@code sun.misc.Unsafe}, through reflection because javac warns about any mention of it. */
final class RawMemory {
  private static final Object UNSAFE = find();

  private RawMemory() {}

  static long allocate(long bytes) {
    return (long) call("allocateMemory", new Class<?>[] {long.class}, bytes);
  }

  static long reallocate(long address, long bytes) {
    return (long) call("reallocateMemory", new Class<?>[] {long.class, long.class}, address, bytes);
  }

  static void free(long address) {
    call("freeMemory", new Class<?>[] {long.class}, address);
  }

  private static Object call(String name, Class<?>[] types, Object... arguments) {
    try {
      return UNSAFE.getClass().getMethod(name, types).invoke(UNSAFE, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) e.getCause();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  private static Object find() {
    try {
      Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
      field.setAccessible(true);
      return field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no Unsafe", e);
    }
  }
}
