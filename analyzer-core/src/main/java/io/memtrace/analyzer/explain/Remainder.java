package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.leaks.Movement;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.why.Basis;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Size;

/**
 * The part of the resident size that no finding has taken yet. Each takes its bytes from here, the
 * most certain first, so no byte is in two. What is left at the end is unexplained.
 */
final class Remainder {
  /** In a short recording, a healthy JVM's own memory can rise steadily by less than this. */
  private static final long WARM_UP_BYTES = 64 << 20;

  /** Later it creeps by less than this, as the compiler goes on. */
  private static final long CREEP_BYTES = 16 << 20;

  /** From the first reading of the resident size to the last. */
  final TimeRange span;

  private final boolean known;
  private Series left;

  Remainder(Series resident, TimeRange window) {
    long[] times = resident.times();
    known = times.length > 0;
    span = known ? new TimeRange(times[0], times[times.length - 1]) : window;
    left = resident;
  }

  /** Whether the resident size was read at all. */
  boolean isKnown() {
    return known;
  }

  long now() {
    return known ? Math.max(0, left.at(span.to())) : Long.MAX_VALUE;
  }

  /** Takes a level whose findings are made elsewhere. */
  void subtract(Series level) {
    left = left.minus(level);
  }

  /** Takes a level. One that is not itself resident gets no more than is left. */
  Size take(Series level, Basis basis) {
    long now = level.at(span.to());
    long grew = now - level.at(span.from());
    if (known && (basis == Basis.COMMITTED || basis == Basis.AT_MOST)) {
      now = Math.min(now, now());
      grew = Math.min(Math.min(grew, now), Math.max(0, left.at(span.to()) - left.at(span.from())));
    }
    subtract(level);
    return judged(grew, now, basis, level, false);
  }

  Size rest() {
    long grew = now() - Math.max(0, left.at(span.from()));
    return judged(grew, now(), Basis.RESIDENT, left, false);
  }

  /**
   * Gives a size the trend of some evidence. The growth rule knows no sizes, so here a steady rise
   * counts only if it is more than warm-up, or if the caller {@code vouches} that it is.
   */
  Size judged(long grew, long now, Basis basis, Series evidence, boolean vouches) {
    Movement movement = evidence.movement();
    long length = span.nanos();
    long lately = evidence.at(span.to()) - evidence.at(span.from() + length / 3);
    boolean large =
        length < Explanation.SHORT_NANOS
            ? Math.min(grew, 2 * lately) >= WARM_UP_BYTES
            : lately >= Math.max(CREEP_BYTES, now / 50);
    boolean warmsUp = movement.trend().rises() && !large && !vouches;
    return new Size(grew, now, basis, warmsUp ? Movement.UNDECIDED : movement);
  }
}
