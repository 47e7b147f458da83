package io.memtrace.internal.ledger;

/** Why a totals-only space is incomplete, if it is. Only the writer of checkpoints changes it. */
public final class SpaceState extends Row {
  /** The bits from this one up say that the space is not tracked at all. */
  private static final int FIRST_NOT_TRACKED = 256;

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

  public boolean isTracked() {
    return faults < FIRST_NOT_TRACKED;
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
