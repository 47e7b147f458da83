package io.memtrace.system.agent;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Path;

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

  /** Maps the start of a file for reading, and returns the segment. */
  public static Object map(AutoCloseable arena, Path file, long bytes)
      throws IOException, ReflectiveOperationException {
    if (INCUBATING) {
      return Class.forName(type().getPackageName() + ".MemorySegment")
          .getMethod("mapFile", Path.class, long.class, long.class, MapMode.class, type())
          .invoke(null, file, 0, bytes, MapMode.READ_ONLY, arena);
    }
    try (FileChannel channel = FileChannel.open(file)) {
      return FileChannel.class
          .getMethod("map", MapMode.class, long.class, long.class, type())
          .invoke(channel, MapMode.READ_ONLY, 0, bytes, arena);
    }
  }

  private static Class<?> type() throws ClassNotFoundException {
    return Class.forName(
        INCUBATING ? "jdk.incubator.foreign.ResourceScope" : "java.lang.foreign.Arena");
  }
}
