package io.memtrace.analyzer.analysis;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The ranges over which the process's peak resident size rose during one path's calls. Calls that
 * overlap in time see the same rise, so the path is charged with the union: 100 to 130 and 120 to
 * 150 make 50. The peak never falls, so the ranges cannot outnumber its steps.
 */
final class PeakRises {
  /** From the low end to the high end of each. No two touch. */
  private final NavigableMap<Long, Long> ranges = new TreeMap<>();

  private long total;

  void add(long before, long after) {
    long low = before;
    long high = after;
    for (Map.Entry<Long, Long> range = ranges.floorEntry(high);
        range != null && range.getValue() >= low;
        range = ranges.floorEntry(high)) {
      low = Math.min(low, range.getKey());
      high = Math.max(high, range.getValue());
      total -= range.getValue() - range.getKey();
      ranges.remove(range.getKey());
    }
    ranges.put(low, high);
    total += high - low;
  }

  long total() {
    return total;
  }
}
