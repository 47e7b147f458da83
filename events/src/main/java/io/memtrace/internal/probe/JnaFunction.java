package io.memtrace.internal.probe;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Calls a function through the program's JNA. Reflection reaches JNA wherever it lies: the library
 * may be a module, or on the boot class path.
 */
final class JnaFunction implements SystemFunction {
  private final Object function;
  private final Method invokeInt;
  private final Method getLastError;
  private final Method setLastError;

  private JnaFunction(@Nullable String library, String name) throws ReflectiveOperationException {
    ClassLoader own = JnaFunction.class.getClassLoader();
    ClassLoader loader = own != null ? own : ClassLoader.getSystemClassLoader();
    Class<?> type = Class.forName("com.sun.jna.NativeLibrary", true, loader);
    Object opened = type.getMethod("getInstance", String.class).invoke(null, library);
    function = type.getMethod("getFunction", String.class).invoke(opened, name);
    invokeInt = function.getClass().getMethod("invokeInt", Object[].class);
    Class<?> jna = Class.forName("com.sun.jna.Native", true, loader);
    getLastError = jna.getMethod("getLastError");
    setLastError = jna.getMethod("setLastError", int.class);
  }

  /**
   * Null without JNA or the function, and on a 32-bit JVM, whose structs are laid out otherwise.
   *
   * @param library null for all that the process has loaded
   */
  static @Nullable SystemFunction find(@Nullable String library, String name) {
    try {
      boolean wide = "64".equals(System.getProperty("sun.arch.data.model"));
      return wide ? new JnaFunction(library, name) : null;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError noJna) {
      return null;
    }
  }

  @Override
  public int call(Object... arguments) {
    try {
      // JNA keeps one error for each thread, and the program may not have read its own yet.
      Object error = getLastError.invoke(null);
      int result = (Integer) invokeInt.invoke(function, (Object) arguments);
      setLastError.invoke(null, error);
      return result;
    } catch (ReflectiveOperationException broken) {
      throw new IllegalStateException(broken);
    }
  }
}
