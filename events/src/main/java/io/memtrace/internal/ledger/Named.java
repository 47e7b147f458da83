package io.memtrace.internal.ledger;

/** A path or a space: what events refer to by id. */
public sealed interface Named permits PathNode, SpaceSlot {
  /** Counts from 1, among paths or among spaces. */
  int id();

  String label();

  /** Whether this is an "(other)" into which things were merged because of that limit. */
  boolean reached(Limit limit);
}
