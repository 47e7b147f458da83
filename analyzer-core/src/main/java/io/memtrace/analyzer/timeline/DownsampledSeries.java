package io.memtrace.analyzer.timeline;

import com.carrotsearch.hppc.LongArrayList;
import java.util.stream.LongStream;

/**
 * A value over time, in a bounded number of points. It keeps every point until there are too many.
 * From then on it keeps the highest, the lowest and the last of each slot of time, and doubles the
 * slots' width as needed. So each point is a true one, and no peak is lost.
 */
final class DownsampledSeries {
  private static final int HIGH = 0;
  private static final int LOW = 1;
  private static final int LAST = 2;

  private final long origin;
  private int limit;
  private int level;
  private LongArrayList times = new LongArrayList();
  private LongArrayList values = new LongArrayList();

  /** The open slot's three points, each with its place in the slot. */
  private final long[] slotTimes = new long[3];

  private final long[] slotValues = new long[3];
  private final long[] places = new long[3];
  private long count;

  DownsampledSeries(long origin, int limit) {
    this.origin = origin;
    this.limit = limit;
    slotTimes[LAST] = origin;
  }

  Timeline.Points points() {
    return new Timeline.Points(
        LongStream.of(times.toArray()).boxed().toList(),
        LongStream.of(values.toArray()).boxed().toList());
  }

  void add(long time, long value) {
    if (place(Math.max(time, slotTimes[LAST]), value) && times.size() > limit) {
      thin();
    }
  }

  /** Ends the curve, with at most this many points. */
  void finish(int points) {
    limit = Math.min(limit, points);
    closeSlot();
    while (times.size() > Math.max(limit, 4)) {
      widen();
      closeSlot();
    }
  }

  private void thin() {
    while (times.size() > Math.max(limit * 3 / 4, 4)) {
      widen();
    }
  }

  /** Returns whether the point closed a slot. */
  private boolean place(long time, long value) {
    boolean closes = count > 0 && (time - origin) >> level != (slotTimes[LAST] - origin) >> level;
    if (closes) {
      closeSlot();
    }
    if (count == 0 || value > slotValues[HIGH]) {
      set(HIGH, time, value);
    }
    if (count == 0 || value < slotValues[LOW]) {
      set(LOW, time, value);
    }
    set(LAST, time, value);
    count++;
    return closes;
  }

  private void set(int which, long time, long value) {
    slotTimes[which] = time;
    slotValues[which] = value;
    places[which] = count;
  }

  private void closeSlot() {
    if (count == 0) {
      return;
    }
    int first = places[HIGH] <= places[LOW] ? HIGH : LOW;
    int second = first == HIGH ? LOW : HIGH;
    append(first);
    if (places[second] > places[first]) {
      append(second);
    }
    if (places[LAST] > places[second]) {
      append(LAST);
    }
    count = 0;
  }

  private void append(int which) {
    times.add(slotTimes[which]);
    values.add(slotValues[which]);
  }

  private void widen() {
    closeSlot();
    LongArrayList oldTimes = times;
    LongArrayList oldValues = values;
    times = new LongArrayList();
    values = new LongArrayList();
    level++;
    for (int i = 0; i < oldTimes.size(); i++) {
      place(oldTimes.get(i), oldValues.get(i));
    }
  }
}
