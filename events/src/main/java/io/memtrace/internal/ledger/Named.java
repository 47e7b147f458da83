package io.memtrace.internal.ledger;

import org.jspecify.annotations.Nullable;

/** A path or a space: what events refer to by id. */
public sealed interface Named permits PathNode, SpaceSlot {
  /** Counts from 1, among paths or among spaces. */
  int id();

  String label();

  /** For an "(other)", the limit past which things were merged into it. */
  @Nullable Limit limit();
}
