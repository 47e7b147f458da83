package io.memtrace.agent.natives;

import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What only the C library can read. It is for memtrace's own threads, and never for a hook. */
public final class NativeReadings {
  /**
   * What glibc's allocator has handed out in the whole process.
   *
   * @param inArenas the bytes of the blocks in its arenas, with their headers
   * @param mapped the bytes of the large blocks, each of which is a mapping of its own
   */
  public record Malloc(long inArenas, long mapped) {}

  static volatile long residentMappings;

  private NativeReadings() {}

  /** The resident part of {@code native:mmap}, as it was last read for a checkpoint. */
  public static long residentMappings() {
    return residentMappings;
  }

  /** The start and the end of each file mapping that a native library holds, highest first. */
  public static long[] fileMappings() {
    LongStream.Builder bounds = LongStream.builder();
    long[] range = NativeHooks.isOn() ? NativeTracker.fileMappingBelow(Long.MAX_VALUE) : null;
    for (; range != null; range = NativeTracker.fileMappingBelow(range[0])) {
      bounds.add(range[0]).add(range[1]);
    }
    return bounds.build().toArray();
  }

  /**
   * It can take milliseconds. It is null without the C library, on musl, before glibc 2.33, and if
   * another allocator is preloaded.
   */
  public static @Nullable Malloc malloc() {
    long[] usage = NativeHooks.isOn() ? NativeTracker.mallocUsage() : null;
    return usage == null ? null : new Malloc(usage[0], usage[1]);
  }
}
