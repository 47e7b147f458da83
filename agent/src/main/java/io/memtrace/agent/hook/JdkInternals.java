package io.memtrace.agent.hook;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;

/** Reaches into {@code java.base}, for the agent alone: the program's own access stays as it is. */
public final class JdkInternals {
  private JdkInternals() {}

  /** Opens a class's package to the agent, and returns the class. */
  public static Class<?> open(Instrumentation instrumentation, String name)
      throws ClassNotFoundException {
    return open(instrumentation, Class.forName(name));
  }

  /** The same for a class of any loader. */
  public static Class<?> open(Instrumentation instrumentation, Class<?> type) {
    Map<String, Set<Module>> toAgent =
        Map.of(type.getPackageName(), Set.of(JdkInternals.class.getModule()));
    instrumentation.redefineModule(
        type.getModule(), Set.of(), Map.of(), toAgent, Set.of(), Map.of());
    return type;
  }

  /** A method of any visibility, ready to be called. */
  public static Method method(
      Instrumentation instrumentation, String owner, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    Method method = open(instrumentation, owner).getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }

  /** The size of the system's pages, or the usual one if the JDK does not tell. */
  public static int pageSize(Instrumentation instrumentation) {
    try {
      Class<?> unsafe = open(instrumentation, "jdk.internal.misc.Unsafe");
      return (Integer)
          unsafe.getMethod("pageSize").invoke(unsafe.getMethod("getUnsafe").invoke(null));
    } catch (ReflectiveOperationException otherJdk) {
      return 4096;
    }
  }
}
