package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.MeasuredValues;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds up copies. The arrays are indexed by the code of a {@link Direction}. */
final class CopyCounters {
  final long[] calls = new long[Direction.ALL.size()];
  final long[] bytes = new long[calls.length];

  static Copies totalsOf(@Nullable CopyCounters counters) {
    if (counters == null) {
      return Copies.NONE;
    }
    Predicate<Direction> used = way -> counters.calls[way.ordinal()] != 0;
    return new Copies(
        new MeasuredValues<>(Direction.ALL, used, way -> counters.calls[way.ordinal()]),
        new MeasuredValues<>(Direction.ALL, used, way -> counters.bytes[way.ordinal()]));
  }

  /** Returns the counters that it added to, which it makes if there were none. */
  static CopyCounters add(@Nullable CopyCounters to, int direction, long calls, long bytes) {
    CopyCounters counters = to != null ? to : new CopyCounters();
    counters.calls[direction] += calls;
    counters.bytes[direction] += bytes;
    return counters;
  }
}
