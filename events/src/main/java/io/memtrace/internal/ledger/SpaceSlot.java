package io.memtrace.internal.ledger;

import org.jspecify.annotations.Nullable;

/** A space that the ledger knows. There is one for each name. */
public final class SpaceSlot implements Named {
  private final int id;
  private final String name;
  private volatile @Nullable Limit limit;

  SpaceSlot(int id, String name) {
    this.id = id;
    this.name = name;
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public String label() {
    return name;
  }

  @Override
  public @Nullable Limit limit() {
    return limit;
  }

  void reached(Limit reached) {
    limit = reached;
  }
}
