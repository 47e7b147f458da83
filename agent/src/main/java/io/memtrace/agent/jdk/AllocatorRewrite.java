package io.memtrace.agent.jdk;

import io.memtrace.agent.host.HostRewrite;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JDK's {@code Unsafe}, and the direct buffers and segments that allocate through it. */
public final class AllocatorRewrite extends HostRewrite {
  private static final Map<String, Map<String, Role>> METHODS =
      Map.of(
          "jdk/internal/misc/Unsafe",
          Map.of(
              "allocateMemory(J)J",
              Role.ALLOCATE,
              "reallocateMemory(JJ)J",
              Role.REALLOCATE,
              "freeMemory(J)V",
              Role.FREE),
          "java/nio/ByteBuffer",
          Map.of("allocateDirect(I)", Role.REQUEST_BUFFER),
          "jdk/internal/foreign/SegmentFactories",
          Map.of(
              "allocateSegment(JJ",
              Role.REQUEST_SEGMENT,
              "allocateNativeSegment(JJ",
              Role.REQUEST_SEGMENT,
              "allocateNativeInternal(JJ",
              Role.REQUEST_SEGMENT));

  /** Where segments were allocated up to JDK 21. */
  private static final String OLD_SEGMENTS = "jdk/internal/foreign/NativeMemorySegmentImpl";

  private final boolean oldSegments = Runtime.version().feature() <= 21;

  @Override
  protected @Nullable Map<String, Role> methodsOf(String name) {
    if (oldSegments && name.equals(OLD_SEGMENTS)) {
      return Map.of("makeNativeSegment(JJ", Role.REQUEST_SEGMENT);
    }
    return METHODS.get(name);
  }
}
