package io.memtrace.internal.ledger;

/** A path, a space or a library: what events refer to by id. */
public sealed interface Named permits PathNode, SpaceSlot, Library {
  /** Counts from 1, among those of its kind. */
  int id();

  String label();

  /** Whether this is an "(other)" into which things were merged because of that limit. */
  boolean reached(Limit limit);
}
