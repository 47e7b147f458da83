package io.memtrace.analyzer.trace;

/**
 * One measurement of the whole process or of a device, from outside the ledger.
 *
 * @param of which device or category, or "" where there is only one
 * @param time nanoseconds since the epoch
 */
public record Gauge(Kind kind, String of, long time, long bytes) {
  /** What was measured. */
  public enum Kind {
    RESIDENT,
    PEAK_RESIDENT,
    DEVICE_USED
  }
}
