package io.memtrace.junit.examples;

/** The foreign memory API of whichever JDK runs the tests. */
final class Arenas {
  private Arenas() {}

  /** Returns the arena, which is confined or else left to the collector. */
  static AutoCloseable allocate(long bytes, boolean confined) throws ReflectiveOperationException {
    if (Runtime.version().feature() == 17) {
      Class<?> type = Class.forName("jdk.incubator.foreign.ResourceScope");
      Object scope =
          type.getMethod(confined ? "newConfinedScope" : "newImplicitScope").invoke(null);
      Class.forName("jdk.incubator.foreign.MemorySegment")
          .getMethod("allocateNative", long.class, type)
          .invoke(null, bytes, scope);
      return (AutoCloseable) scope;
    }
    Class<?> type = Class.forName("java.lang.foreign.Arena");
    Object arena = type.getMethod(confined ? "ofConfined" : "ofAuto").invoke(null);
    type.getMethod("allocate", long.class).invoke(arena, bytes);
    return (AutoCloseable) arena;
  }
}
