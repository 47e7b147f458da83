package io.memtrace.internal.ledger;

/** A path, a space, a library, a stack or a frame: what events refer to by id. */
public interface Named {
  /** Counts from 1, among those of its kind. */
  int id();

  String label();

  /** Whether this is an "(other)" into which things were merged because of that limit. */
  default boolean reached(Limit limit) {
    return false;
  }
}
