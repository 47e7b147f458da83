package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.Event;
import io.memtrace.analyzer.trace.RawReading;

/** The readings of a block, or of all blocks of a path. One that was not taken is absent. */
public final class ReadingValues {
  static final ReadingValues NONE = new ReadingValues();

  private final long[] values = new long[Reading.values().length];
  private final long[] calls = new long[values.length];
  private int present;
  private long callsRead;

  ReadingValues() {}

  static ReadingValues of(Event end) {
    ReadingValues readings = new ReadingValues();
    long peakBefore = RawReading.PEAK_RESIDENT_BEFORE.at(end);
    long peakAfter = RawReading.PEAK_RESIDENT_AFTER.at(end);
    if (peakAfter >= 0) {
      readings.set(Reading.CPU_HWM, peakAfter);
      if (peakBefore >= 0) {
        readings.set(Reading.CPU_DELTA, Math.max(0, peakAfter - peakBefore));
      }
    }
    long usedBefore = RawReading.DEVICE_USED_BEFORE.at(end);
    long usedAfter = RawReading.DEVICE_USED_AFTER.at(end);
    if (usedAfter >= 0) {
      readings.set(Reading.GPU_USAGE, usedAfter);
      if (usedBefore >= 0) {
        readings.set(Reading.GPU_DELTA, usedAfter - usedBefore);
      }
    }
    if (RawReading.HEAP_ALLOCATED.at(end) >= 0) {
      readings.set(Reading.HEAP_ALLOCATED, RawReading.HEAP_ALLOCATED.at(end));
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
  void add(ReadingValues block, boolean isCall) {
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
