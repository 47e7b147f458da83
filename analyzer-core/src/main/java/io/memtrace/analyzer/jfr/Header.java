package io.memtrace.analyzer.jfr;

import java.nio.ByteBuffer;

/**
 * The 68 bytes that open a chunk. In an unfinished chunk they are as of the last flush.
 *
 * @param startNanos since the epoch
 */
public record Header(
    int major,
    int minor,
    long size,
    long metadataOffset,
    long startNanos,
    long durationNanos,
    long startTicks,
    double nanosPerTick,
    boolean finished) {
  static final int BYTES = 68;

  /** "FLR" and a zero. */
  static final int MAGIC = 0x464c5200;

  /** Keeps sums and differences of times from overflowing. It is in the year 2116. */
  private static final long LATEST_NANOS = 1L << 62;

  /** async-profiler gives a chunk this size until it is finished, and never sets the state. */
  private static final long SIZE_OF_OPEN_PROFILE = 1 << 30;

  static Header read(ByteBuffer bytes, int at) {
    return new Header(
        bytes.getChar(at + 4),
        bytes.getChar(at + 6),
        bytes.getLong(at + 8),
        bytes.getLong(at + 24),
        bytes.getLong(at + 32),
        bytes.getLong(at + 40),
        bytes.getLong(at + 48),
        1e9 / bytes.getLong(at + 56),
        bytes.get(at + 64) == 0 && bytes.getLong(at + 8) != SIZE_OF_OPEN_PROFILE);
  }

  /** For a finished chunk, exactly the start of the next one that its JVM wrote. */
  public long endNanos() {
    return startNanos + durationNanos;
  }

  /** Turns an event's ticks into nanoseconds since the epoch. */
  public long nanosAt(long ticks) {
    return startNanos + (long) ((ticks - startTicks) * nanosPerTick);
  }

  boolean hasSaneClock() {
    return nanosPerTick > 0
        && Double.isFinite(nanosPerTick)
        && startNanos >= 0
        && startNanos < LATEST_NANOS
        && durationNanos >= 0
        && durationNanos < LATEST_NANOS - startNanos;
  }
}
