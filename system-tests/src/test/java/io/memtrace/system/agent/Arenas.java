package io.memtrace.system.agent;

/** FFM's arenas, or their forerunner in JDK 17, through reflection since the tests are Java 17. */
public final class Arenas {
  public static final boolean INCUBATING = Runtime.version().feature() == 17;

  private Arenas() {}

  public static AutoCloseable confined() throws ReflectiveOperationException {
    return (AutoCloseable)
        type().getMethod(INCUBATING ? "newConfinedScope" : "ofConfined").invoke(null);
  }

  /** Returns the size that the segment says it has. */
  public static long allocate(AutoCloseable arena, long bytes, long alignment)
      throws ReflectiveOperationException {
    Class<?> segments = Class.forName(type().getPackageName() + ".MemorySegment");
    Object segment =
        INCUBATING
            ? segments
                .getMethod("allocateNative", long.class, long.class, type())
                .invoke(null, bytes, alignment, arena)
            : type().getMethod("allocate", long.class, long.class).invoke(arena, bytes, alignment);
    return (long) segments.getMethod("byteSize").invoke(segment);
  }

  private static Class<?> type() throws ClassNotFoundException {
    return Class.forName(
        INCUBATING ? "jdk.incubator.foreign.ResourceScope" : "java.lang.foreign.Arena");
  }
}
