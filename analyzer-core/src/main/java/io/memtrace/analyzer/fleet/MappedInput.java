package io.memtrace.analyzer.fleet;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the mappings that are no longer read. Java unmaps a file only after a collection, which a
 * large heap may not need for thousands of recordings. Until then the file's pages count as
 * resident, and an unpacked copy keeps its room on disk.
 */
final class MappedInput {
  private static final long MOST_BYTES = 256 << 20;
  private static final AtomicLong RELEASED = new AtomicLong();

  private MappedInput() {}

  /** Says that so many bytes of recordings have been read, and that nothing refers to them now. */
  static void released(long bytes) {
    if (RELEASED.getAndUpdate(sum -> sum + bytes < MOST_BYTES ? sum + bytes : 0) + bytes
        >= MOST_BYTES) {
      System.gc();
    }
  }
}
