package io.memtrace.internal.ledger;

/** Why a totals-only space is incomplete, if it is. Only the writer of checkpoints changes it. */
public final class SpaceState extends Row {
  private final SpaceSlot space;
  private int faults;
  private long missedFrees;

  SpaceState(SpaceSlot space) {
    this.space = space;
  }

  public SpaceSlot space() {
    return space;
  }

  /** The bits that {@code docs/events.md} lists. */
  public int faults() {
    return faults;
  }

  public long missedFrees() {
    return missedFrees;
  }

  public void set(int newFaults, long newMissedFrees) {
    changed |= newFaults != faults || newMissedFrees != missedFrees;
    faults = newFaults;
    missedFrees = newMissedFrees;
  }

  @Override
  protected boolean isTotalsOnly() {
    return true;
  }
}
