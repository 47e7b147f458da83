package io.memtrace.internal.ledger;

/** Decides whether a change is recorded, and gives it its place in the order of all events. */
public interface EventSequence {
  /** The number of a change that no recording wants. */
  long UNRECORDED = 0;

  /** Takes the next number, or returns {@link #UNRECORDED}. It never blocks. */
  long take(Kind kind);

  /** Takes the next number, whatever the settings. */
  long take();
}
