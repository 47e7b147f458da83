package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ReadingValues;
import java.util.EnumSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Adds up the readings of one path's blocks. Calls that overlap in time see the same rise of the
 * peak resident size, so the path gets the union of the rises: 100 to 130 and 120 to 150 make 50.
 */
final class ReadingTotals {
  private final long[] values = new long[Reading.ALL.size()];
  private final long[] calls = new long[values.length];
  private final Set<Reading> taken = EnumSet.noneOf(Reading.class);

  /** From the low end to the high end of each rise. No two touch. */
  private final NavigableMap<Long, Long> rises = new TreeMap<>();

  private long callsRead;

  /** The readings of the block that an event ends. */
  static MeasuredValues<Reading> ofBlock(Event end) {
    long peakBefore = probed(end, 0, Field.PEAK_RESIDENT_BEFORE);
    long peakAfter = probed(end, 1, Field.PEAK_RESIDENT_AFTER);
    long usedBefore = probed(end, 2, Field.DEVICE_USED_BEFORE);
    long usedAfter = probed(end, 3, Field.DEVICE_USED_AFTER);
    long heap = probed(end, 4, Field.HEAP_ALLOCATED);
    return new MeasuredValues<>(
        Reading.ALL,
        reading ->
            switch (reading) {
              case CPU_HWM -> peakAfter >= 0;
              case CPU_DELTA -> peakAfter >= 0 && peakBefore >= 0;
              case GPU_USAGE -> usedAfter >= 0;
              case GPU_DELTA -> usedAfter >= 0 && usedBefore >= 0;
              case HEAP_ALLOCATED -> heap >= 0;
            },
        reading ->
            switch (reading) {
              case CPU_HWM -> peakAfter;
              case CPU_DELTA -> Math.max(0, peakAfter - peakBefore);
              case GPU_USAGE -> usedAfter;
              case GPU_DELTA -> usedAfter - usedBefore;
              case HEAP_ALLOCATED -> heap;
            });
  }

  /** A block that began before the recording is no call. */
  void add(MeasuredValues<Reading> block, boolean isCall) {
    for (Reading reading : Reading.ALL) {
      if (block.has(reading)) {
        long value = block.orZero(reading);
        long before = values[reading.ordinal()];
        values[reading.ordinal()] =
            switch (reading) {
              case CPU_HWM, GPU_USAGE -> Math.max(before, value);
              case CPU_DELTA -> before + newRise(value, block.orZero(Reading.CPU_HWM));
              case GPU_DELTA, HEAP_ALLOCATED -> before + value;
            };
        taken.add(reading);
        calls[reading.ordinal()] += isCall ? 1 : 0;
      }
    }
    callsRead += isCall ? 1 : 0;
  }

  ReadingValues totals() {
    return new ReadingValues(
        new MeasuredValues<>(Reading.ALL, taken::contains, reading -> values[reading.ordinal()]),
        new MeasuredValues<>(Reading.ALL, taken::contains, reading -> calls[reading.ordinal()]),
        callsRead);
  }

  /** A bit of the event says whether the field was read. If not, this is negative. */
  private static long probed(Event end, int bit, Field field) {
    return (end.get(Field.READINGS) >> bit & 1) != 0 ? end.get(field) : -1;
  }

  /** Returns the part of a rise that no earlier block saw. */
  private long newRise(long rise, long after) {
    if (rise == 0) {
      return 0;
    }
    long low = after - rise;
    long high = after;
    long known = 0;
    for (Map.Entry<Long, Long> range = rises.floorEntry(high);
        range != null && range.getValue() >= low;
        range = rises.floorEntry(high)) {
      low = Math.min(low, range.getKey());
      high = Math.max(high, range.getValue());
      known += range.getValue() - range.getKey();
      rises.remove(range.getKey());
    }
    rises.put(low, high);
    return high - low - known;
  }
}
