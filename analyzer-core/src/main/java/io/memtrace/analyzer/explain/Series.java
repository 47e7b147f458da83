package io.memtrace.analyzer.explain;

import com.carrotsearch.hppc.LongArrayList;
import io.memtrace.analyzer.leaks.Movement;
import io.memtrace.analyzer.model.TimeRange;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * The readings of one level within a window, and the nearest one on each side of it. Close readings
 * are thinned out, so a recording of days takes no more room than one of an hour.
 */
final class Series {
  private static final int MOST_READINGS = 2000;
  private static final int GRAINS = 20;

  private final TimeRange window;
  private final LongArrayList times = new LongArrayList();
  private final LongArrayList levels = new LongArrayList();

  Series(TimeRange window) {
    this.window = window;
  }

  /** A reading that is older than the last counts as taken at the same time. */
  void add(long time, long level) {
    int size = times.size();
    long latest = size == 0 ? time : times.get(size - 1);
    if (size > 0 && latest > window.to()) {
      return;
    }
    long step = window.nanos() / MOST_READINGS;
    boolean crowded =
        size > 1
            && time <= window.to()
            && times.get(size - 2) >= window.from()
            && latest - times.get(size - 2) < step;
    if (size > 0 && (time <= latest || time < window.from() || crowded)) {
      times.set(size - 1, Math.max(time, latest));
      levels.set(size - 1, level);
    } else {
      times.add(time);
      levels.add(level);
    }
  }

  /** For a level that is known to have stayed as it was until this moment. */
  void jump(long time, long level) {
    int last = times.size() - 1;
    if (last >= 0 && time - times.get(last) > window.nanos() / MOST_READINGS) {
      add(time - 1, levels.get(last));
    }
    add(time, level);
  }

  boolean isEmpty() {
    return times.isEmpty();
  }

  /** On a straight line between two readings, and level beyond the outermost. 0 if it is empty. */
  long at(long time) {
    int next = Arrays.binarySearch(times.buffer, 0, times.size(), time);
    if (next >= 0) {
      return levels.get(next);
    }
    next = -next - 1;
    if (next == 0 || next == times.size()) {
      return isEmpty() ? 0 : levels.get(Math.max(0, next - 1));
    }
    double share = (double) (time - times.get(next - 1)) / (times.get(next) - times.get(next - 1));
    return levels.get(next - 1) + Math.round(share * (levels.get(next) - levels.get(next - 1)));
  }

  /** For a level that is written only when it changes: the last one by then, or else 0. */
  long latest(long time) {
    int found = Arrays.binarySearch(times.buffer, 0, times.size(), time);
    int index = found >= 0 ? found : -found - 2;
    return index < 0 ? 0 : levels.get(index);
  }

  long first() {
    return at(window.from());
  }

  long last() {
    return at(window.to());
  }

  long growth() {
    return last() - first();
  }

  /** Those within the window. */
  long[] times() {
    return Arrays.stream(times.toArray()).filter(window::contains).toArray();
  }

  /** Another series with readings at the same moments, each a function of its time. */
  Series withLevels(LongUnaryOperator levelAt) {
    Series other = new Series(window);
    for (int i = 0; i < times.size(); i++) {
      other.times.add(times.get(i));
      other.levels.add(levelAt.applyAsLong(times.get(i)));
    }
    return other;
  }

  /** At its own moments. */
  Series minus(Series other) {
    return withLevels(time -> at(time) - other.at(time));
  }

  /** Noise that creeps upwards before or after one large step must not pass for a steady rise. */
  Movement movement() {
    long[] moments = times();
    long[] readings = Arrays.stream(moments).map(this::at).toArray();
    Movement exact = Movement.of(moments, readings);
    if (exact.bytesPerSecond().isEmpty()) {
      return exact;
    }
    long grain =
        Math.max(1, (readings[readings.length - 1] - readings[readings.length / 3]) / GRAINS);
    Movement coarse =
        Movement.of(moments, Arrays.stream(readings).map(each -> each / grain).toArray());
    return coarse.bytesPerSecond().isPresent() ? exact : coarse;
  }
}
