package io.memtrace.analyzer.exactness;

import io.memtrace.analyzer.model.TimeRange;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * A sign that events may be missing between two checkpoints, with what else is known of that time.
 * {@link #cause} is the one place that decides whether it makes a report inexact, and why.
 *
 * @param events how many are missing, at least; 0 if that is not known
 */
record Discrepancy(Symptom symptom, Set<Circumstance> circumstances, long events, TimeRange when) {
  enum Symptom {
    /** Numbers were taken, and their events are not there. */
    HOLE,
    /** A balance counts other events than the replay saw. */
    WRONG_COUNT,
    /** A balance agrees in its counts, and not in its bytes. */
    WRONG_SIZE,
    /** The recording ended in good order, and yet without its closing checkpoint. */
    NO_CLOSING
  }

  enum Circumstance {
    /** Paused threads were still writing as many events when the recording was dumped. */
    IN_FLIGHT,
    /** No chunk covers a part of that time. */
    UNRECORDED,
    /** It is in the last second before an unfinished chunk's last flush, or later. */
    NEAR_KILL,
    /** Per-call events were off, and no checkpoint was lost. */
    LIGHT,
    /** An earlier loss has not been healed by a whole checkpoint yet. */
    EARLIER_LOSS,
    /** The input is cut or corrupt there. */
    BAD_FILE,
    /** The library's count of lost reports rose. */
    REPORTS_LOST
  }

  /** Why events are missing. */
  enum Cause {
    NO_CHUNK,
    /** JFR dropped them. */
    DROPPED,
    /** The library could not write them. */
    UNWRITTEN,
    TURNED_OFF,
    /** They were still in the memory of a JVM that was killed. */
    UNFLUSHED,
    DAMAGED,
    /** Nothing says what followed the last event. */
    UNCLOSED
  }

  /** Absent if it is normal, or is only the echo of another. */
  Optional<Cause> cause() {
    if (has(Circumstance.IN_FLIGHT)) {
      return Optional.empty();
    }
    if (has(Circumstance.UNRECORDED)) {
      return Optional.of(Cause.NO_CHUNK);
    }
    // A light time needs only its checkpoints. Its holes are the ends of blocks that outlived the
    // per-call events, or events that JFR had enabled but could not write yet.
    boolean excused =
        switch (symptom) {
          case HOLE -> has(Circumstance.LIGHT) && !has(Circumstance.NEAR_KILL);
          case WRONG_COUNT, WRONG_SIZE -> has(Circumstance.LIGHT) || has(Circumstance.EARLIER_LOSS);
          case NO_CLOSING -> has(Circumstance.EARLIER_LOSS);
        };
    if (excused || has(Circumstance.BAD_FILE)) {
      return excused ? Optional.empty() : Optional.of(Cause.DAMAGED);
    }
    if (has(Circumstance.REPORTS_LOST) && symptom != Symptom.NO_CLOSING) {
      return Optional.of(Cause.UNWRITTEN);
    }
    return Optional.of(
        switch (symptom) {
          case HOLE -> has(Circumstance.NEAR_KILL) ? Cause.UNFLUSHED : Cause.DROPPED;
          case WRONG_COUNT -> Cause.TURNED_OFF;
          case WRONG_SIZE -> Cause.DAMAGED;
          case NO_CLOSING -> Cause.UNCLOSED;
        });
  }

  static Discrepancy of(Symptom symptom, long events, TimeRange when) {
    return new Discrepancy(symptom, EnumSet.noneOf(Circumstance.class), events, when);
  }

  Discrepancy with(Circumstance circumstance, boolean applies) {
    Set<Circumstance> more = EnumSet.of(circumstance);
    more.addAll(circumstances);
    return applies ? new Discrepancy(symptom, more, events, when) : this;
  }

  /** Takes in a later one of the same cause. */
  Discrepancy and(Discrepancy later) {
    return new Discrepancy(symptom, circumstances, events + later.events, when.join(later.when));
  }

  private boolean has(Circumstance circumstance) {
    return circumstances.contains(circumstance);
  }
}
