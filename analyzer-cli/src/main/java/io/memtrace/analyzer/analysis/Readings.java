package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.Probed;

/** The readings of a block, or of all blocks of a path. One that was not taken is absent. */
public final class Readings {
  static final Readings NONE = new Readings();

  private final long[] values = new long[Reading.values().length];
  private final long[] calls = new long[values.length];
  private int present;
  private long callsRead;

  Readings() {}

  static Readings of(Probed probed) {
    Readings readings = new Readings();
    if (probed.peakResidentAfter() >= 0) {
      readings.set(Reading.CPU_HWM, probed.peakResidentAfter());
      if (probed.peakResidentBefore() >= 0) {
        long rise = probed.peakResidentAfter() - probed.peakResidentBefore();
        readings.set(Reading.CPU_DELTA, Math.max(0, rise));
      }
    }
    if (probed.deviceUsedAfter() >= 0) {
      readings.set(Reading.GPU_USAGE, probed.deviceUsedAfter());
      if (probed.deviceUsedBefore() >= 0) {
        readings.set(Reading.GPU_DELTA, probed.deviceUsedAfter() - probed.deviceUsedBefore());
      }
    }
    if (probed.heapAllocated() >= 0) {
      readings.set(Reading.HEAP_ALLOCATED, probed.heapAllocated());
    }
    return readings;
  }

  public boolean has(Reading reading) {
    return (present >> reading.ordinal() & 1) != 0;
  }

  /** Its value, or 0 if it is absent. */
  public long get(Reading reading) {
    return values[reading.ordinal()];
  }

  /** How many of a path's calls have any reading. */
  public long callsRead() {
    return callsRead;
  }

  /** How many of a path's calls have this reading. */
  public long callsWith(Reading reading) {
    return calls[reading.ordinal()];
  }

  void set(Reading reading, long value) {
    values[reading.ordinal()] = value;
    present |= 1 << reading.ordinal();
  }

  /** Adds a block's readings to its path's. One that began before the recording is no call. */
  void add(Readings block, boolean isCall) {
    for (Reading reading : Reading.values()) {
      if (block.has(reading)) {
        long value = block.get(reading);
        set(reading, reading.isLevel() ? Math.max(get(reading), value) : get(reading) + value);
        calls[reading.ordinal()] += isCall ? 1 : 0;
      }
    }
    callsRead += isCall ? 1 : 0;
  }
}
