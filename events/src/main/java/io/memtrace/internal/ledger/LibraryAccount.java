package io.memtrace.internal.ledger;

/** What one library holds in a totals-only space. Only the writer of checkpoints touches it. */
public final class LibraryAccount extends Row {
  public static final long NOT_MEASURED = -1;

  private final SpaceSlot space;
  private final Library library;
  private long liveBytes;
  private long residentBytes = NOT_MEASURED;

  LibraryAccount(SpaceSlot space, Library library) {
    this.space = space;
    this.library = library;
  }

  public SpaceSlot space() {
    return space;
  }

  public Library library() {
    return library;
  }

  public long liveBytes() {
    return liveBytes;
  }

  /** The latest reading, which may be older than an unmap, and so is cut to the live bytes. */
  public long residentBytes() {
    return Math.min(residentBytes, liveBytes);
  }

  public void add(long bytes) {
    liveBytes += bytes;
    changed |= bytes != 0;
  }

  public void setResident(long bytes) {
    changed |= bytes != residentBytes;
    residentBytes = bytes;
  }

  @Override
  protected boolean isTotalsOnly() {
    return true;
  }
}
