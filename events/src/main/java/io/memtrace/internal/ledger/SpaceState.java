package io.memtrace.internal.ledger;

/** Why a totals-only space is incomplete, if it is, and how much of it is resident. */
public final class SpaceState extends Row {
  /** The bits from this one up say that the space is not tracked at all. */
  private static final int FIRST_NOT_TRACKED = 256;

  private final SpaceSlot space;
  private int faults;
  private long missedFrees;
  private volatile long residentBytes = LibraryAccount.NOT_MEASURED;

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

  public long residentBytes() {
    return residentBytes;
  }

  public void set(int newFaults, long newMissedFrees) {
    if (newFaults != faults || newMissedFrees != missedFrees) {
      faults = newFaults;
      missedFrees = newMissedFrees;
      changed = true;
    }
  }

  /** For a space that is read as a whole, and not by library. One thread calls it. */
  public void setResident(long bytes) {
    if (bytes != residentBytes) {
      residentBytes = bytes;
      changed = true;
    }
  }

  @Override
  protected boolean isTotalsOnly() {
    return true;
  }
}
