package io.memtrace.analyzer.event;

/**
 * The fields of the numbered events. A recording has each under its name in camel case, and {@code
 * docs/events.md} gives the meanings. Some have bounds, since the analysis indexes arrays by ids
 * and adds up sizes. The highest ids are twice what the library can give.
 */
public enum Field {
  /** For a scope's end: when the block began, in nanoseconds since the epoch. */
  START_TIME,
  DURATION,
  EVENT_THREAD,
  STACK_TRACE,
  NUMBER,
  PATH(1, 1 << 17),
  BLOCK,
  PARENT,
  SPACE(1, 1 << 9),
  BYTES(0, Long.MAX_VALUE),
  DIRECTION(0, 4),
  ALLOCATION,
  OWNER_PATH(1, 1 << 17),
  OWNER_BLOCK,
  TIMED,
  MISUSED,
  READINGS,
  PEAK_RESIDENT_BEFORE,
  PEAK_RESIDENT_AFTER,
  DEVICE,
  DEVICE_USED_BEFORE,
  DEVICE_USED_AFTER,
  HEAP_ALLOCATED,
  FULL,
  WHOLE,
  TOTALS_ONLY,
  BEFORE_MAIN,
  LATE,
  BALANCES(0, Long.MAX_VALUE),
  PREVIOUS,
  LOST_REPORTS(0, Long.MAX_VALUE),
  /** A balance that was written for a failed allocation has 0. */
  CHECKPOINT,
  LIVE_BYTES(0, Long.MAX_VALUE),
  LIVE_COUNT,
  ALLOCATIONS,
  ALLOCATED_BYTES,
  FREES,
  FREED_BYTES,
  FAILED_ALLOCATIONS,
  FAILED_FREES,
  /** A site that is no native library's has 0. */
  LIBRARY(0, 1 << 9),
  STACK,
  LAST_SEEN,
  ESTIMATED,
  /** Negative where it was not read. */
  RESIDENT_BYTES,
  FAULTS,
  MISSED_FREES,
  CALLS,
  HOST_TO_HOST_CALLS,
  HOST_TO_HOST_BYTES,
  HOST_TO_DEVICE_CALLS,
  HOST_TO_DEVICE_BYTES,
  DEVICE_TO_HOST_CALLS,
  DEVICE_TO_HOST_BYTES,
  DEVICE_TO_DEVICE_CALLS,
  DEVICE_TO_DEVICE_BYTES,
  UNKNOWN_CALLS,
  UNKNOWN_BYTES;

  final long least;
  final long most;

  Field() {
    this(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  Field(long least, long most) {
    this.least = least;
    this.most = most;
  }

  static Field named(String camelCase) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < camelCase.length(); i++) {
      char c = camelCase.charAt(i);
      name.append(Character.isUpperCase(c) ? "_" : "").append(Character.toUpperCase(c));
    }
    return valueOf(name.toString());
  }
}
