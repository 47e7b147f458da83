package io.memtrace.internal.probe;

import org.jspecify.annotations.Nullable;

/** Reads the peak resident size with {@code getrusage}. */
final class RusageProbe implements HostProbe {
  private static final int RUSAGE_SELF = 0;

  /** On 64-bit systems, {@code struct rusage} is two times of two words each, then 14 longs. */
  private static final int WORDS = 18;

  private static final int MAX_RSS = 4;

  private final SystemFunction getrusage;
  private final long unit;

  private RusageProbe(SystemFunction getrusage, long unit) {
    this.getrusage = getrusage;
    this.unit = unit;
  }

  /** Null without JNA, and on a system whose {@code getrusage} is missing or not understood. */
  static @Nullable HostProbe find(String system) {
    long unit = unitOn(system);
    SystemFunction getrusage = unit == 0 ? null : JnaFunction.find(null, "getrusage");
    return getrusage == null ? null : new RusageProbe(getrusage, unit);
  }

  /** The bytes in one unit of {@code ru_maxrss}, or 0 where that is not known. */
  static long unitOn(String system) {
    if (system.startsWith("Mac") || system.equals("Darwin")) {
      return 1;
    }
    return system.equals("Linux") || system.endsWith("BSD") ? 1024 : 0;
  }

  @Override
  public long peakResident() {
    long[] usage = new long[WORDS];
    int status = getrusage.call(RUSAGE_SELF, usage);
    return status == 0 && usage[MAX_RSS] > 0 ? unit * usage[MAX_RSS] : UNKNOWN;
  }

  /** {@code getrusage} knows only the peak. */
  @Override
  public long resident() {
    return UNKNOWN;
  }
}
