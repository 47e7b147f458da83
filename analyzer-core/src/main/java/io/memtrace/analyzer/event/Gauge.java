package io.memtrace.analyzer.event;

/**
 * One measurement of the whole process or of a device, from outside the ledger.
 *
 * @param of which device, space or file, or "" where there is only one
 * @param time nanoseconds since the epoch
 */
public record Gauge(Kind kind, String of, long time, long bytes) {
  public static Gauge ofDevice(long device, long time, long used) {
    return new Gauge(Kind.DEVICE_USED, "device:" + device, time, used);
  }

  /** What was measured. */
  public enum Kind {
    RESIDENT,
    PEAK_RESIDENT,
    DEVICE_USED,
    HEAP_COMMITTED,
    HEAP_USED,
    DIRECT_BUFFERS,
    /** All that Native Memory Tracking sees, the heap included. */
    NMT_COMMITTED,
    NMT_RESERVED,
    NMT_HEAP,
    /** NMT's category for what {@code Unsafe} allocates, and so for direct buffers and arenas. */
    NMT_OTHER,
    /** All mappings of one file, and their resident part. */
    FILE_MAPPED,
    FILE_RESIDENT,
    CONTAINER_LIMIT
  }
}
