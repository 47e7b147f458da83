package io.memtrace.system.natives;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.Optional;

/** FFM's calls of C functions, by reflection, since the tests are compiled for JDK 17. */
public final class Downcalls {
  private Downcalls() {}

  /** A function of the C library or a loaded one, which takes and returns a long. */
  public static MethodHandle toLongFunction(String name) throws ReflectiveOperationException {
    return toLongFunction(name, Array.newInstance(type("Linker$Option"), 0));
  }

  /** The same, for a call during which the thread counts as still running Java code. */
  public static MethodHandle toCriticalFunction(String name) throws ReflectiveOperationException {
    Object options = Array.newInstance(type("Linker$Option"), 1);
    Array.set(
        options, 0, type("Linker$Option").getMethod("critical", boolean.class).invoke(null, false));
    return toLongFunction(name, options);
  }

  private static MethodHandle toLongFunction(String name, Object options)
      throws ReflectiveOperationException {
    Object linker = type("Linker").getMethod("nativeLinker").invoke(null);
    Object lookup = type("Linker").getMethod("defaultLookup").invoke(linker);
    Object loaded = type("SymbolLookup").getMethod("loaderLookup").invoke(null);
    Object address = find(lookup, name).orElse(find(loaded, name).orElse(null));
    Object layout = type("ValueLayout").getField("JAVA_LONG").get(null);
    Object arguments = Array.newInstance(type("MemoryLayout"), 1);
    Array.set(arguments, 0, layout);
    Object descriptor =
        type("FunctionDescriptor")
            .getMethod("of", type("MemoryLayout"), arguments.getClass())
            .invoke(null, layout, arguments);
    return (MethodHandle)
        type("Linker")
            .getMethod(
                "downcallHandle",
                type("MemorySegment"),
                type("FunctionDescriptor"),
                options.getClass())
            .invoke(linker, address, descriptor, options);
  }

  private static Optional<Object> find(Object lookup, String name)
      throws ReflectiveOperationException {
    Object found = type("SymbolLookup").getMethod("find", String.class).invoke(lookup, name);
    return ((Optional<?>) found).map(Object.class::cast);
  }

  private static Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName("java.lang.foreign." + name);
  }
}
