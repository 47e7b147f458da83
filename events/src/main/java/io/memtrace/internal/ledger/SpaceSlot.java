package io.memtrace.internal.ledger;

/** A space that the ledger knows. There is one for each name. */
public final class SpaceSlot implements Named {
  private final int id;
  private final String name;
  private final boolean totalsOnly;

  /** Whether the spaces past the limit were merged into it. */
  volatile boolean merged;

  SpaceSlot(int id, String name, boolean totalsOnly) {
    this.totalsOnly = totalsOnly;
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

  /** Whether its calls are only counted, and have no events. */
  public boolean isTotalsOnly() {
    return totalsOnly;
  }

  @Override
  public boolean reached(Limit limit) {
    return merged && limit == Limit.SPACES;
  }
}
