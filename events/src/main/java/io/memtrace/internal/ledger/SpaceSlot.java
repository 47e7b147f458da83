package io.memtrace.internal.ledger;

import org.jspecify.annotations.Nullable;

/** A space that the ledger knows. There is one for each name. */
public final class SpaceSlot implements Named {
  private final int id;
  private final String name;
  private final boolean totalsOnly;

  /** Whether the spaces past the limit were merged into it. */
  volatile boolean merged;

  /** The latest of its accounts and sites, each of which leads to the one before. */
  volatile @Nullable Row latest;

  volatile @Nullable SpaceState state;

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

  /** Only a totals-only space has one. */
  public @Nullable SpaceState state() {
    return state;
  }

  public @Nullable Row latestRow() {
    return latest;
  }

  /** Read without any lock, so it may be off while threads allocate. */
  public long roughLiveBytes() {
    long bytes = 0;
    for (Row row = latest; row != null; row = row.earlier) {
      bytes += row instanceof Account account ? account.roughLiveBytes() : 0;
    }
    return bytes;
  }

  @Override
  public boolean reached(Limit limit) {
    return merged && limit == Limit.SPACES;
  }
}
