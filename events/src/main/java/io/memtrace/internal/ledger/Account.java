package io.memtrace.internal.ledger;

import org.jspecify.annotations.Nullable;

/**
 * One used pair of path and space. Each method that changes it returns the number of the event that
 * tells of the change, or {@link EventSequence#UNRECORDED}.
 */
public final class Account extends Row {
  /** Returned for a claim that was settled before. */
  public static final long ALREADY_FREED = -1;

  /** An account at the moment of one number. Frees count where they were done. */
  public record Balance(
      long number,
      long liveCount,
      long liveBytes,
      long allocations,
      long allocatedBytes,
      long frees,
      long freedBytes,
      long failedAllocations,
      long failedFrees) {}

  /** Bytes that an account holds until they are freed, once. */
  public static class Claim {
    protected final Account owner;

    /**
     * The bytes, and once they are freed their complement, which saves a field in every live
     * allocation. It changes under the owner's lock.
     */
    private long held;

    protected Claim(Account owner, long bytes) {
      this.owner = owner;
      this.held = bytes;
    }

    public final long bytes() {
      long now = held;
      return now < 0 ? ~now : now;
    }
  }

  private final PathNode path;
  private final SpaceSlot space;
  private long liveCount;
  private long liveBytes;
  private long allocations;
  private long allocatedBytes;
  private long frees;
  private long freedBytes;
  private long failedAllocations;
  private long failedFrees;

  Account(PathNode path, SpaceSlot space) {
    this.path = path;
    this.space = space;
  }

  public PathNode path() {
    return path;
  }

  public SpaceSlot space() {
    return space;
  }

  public long allocate(long bytes, EventSequence sequence) {
    lock();
    try {
      long number = take(Kind.ALLOCATION, sequence);
      liveCount++;
      liveBytes += bytes;
      allocations++;
      allocatedBytes += bytes;
      changed = true;
      unlock();
      return number;
    } catch (Throwable error) {
      locked = 0;
      throw error;
    }
  }

  /** Frees a claim, on this or another account, in this one's path. */
  public long free(Claim claim, EventSequence sequence) {
    Account owner = claim.owner;
    // Two accounts of one space are locked in the order of their paths, so nobody waits in a ring.
    Account first = owner.path.id() < path.id() ? owner : this;
    Account second = owner == this ? null : first == this ? owner : this;
    first.lock();
    try {
      long number = second == null ? settle(claim, sequence) : settle(claim, sequence, second);
      first.unlock();
      return number;
    } catch (Throwable error) {
      first.locked = 0;
      throw error;
    }
  }

  /** Counts a failed allocation or, given one of this account's claims, a failed free. */
  public long fail(@Nullable Claim claim, EventSequence sequence) {
    lock();
    try {
      long number = ALREADY_FREED;
      if (claim == null) {
        number = sequence.take(Kind.ALLOCATION_FAILED);
        failedAllocations++;
      } else if (claim.held >= 0) {
        number = take(Kind.FREE_FAILED, sequence);
        failedFrees++;
      }
      changed = true;
      unlock();
      return number;
    } catch (Throwable error) {
      locked = 0;
      throw error;
    }
  }

  /** Adds calls that were counted elsewhere, and have no events. Its number means nothing. */
  public void add(Balance change) {
    lock();
    liveCount += change.liveCount;
    liveBytes += change.liveBytes;
    allocations += change.allocations;
    allocatedBytes += change.allocatedBytes;
    frees += change.frees;
    freedBytes += change.freedBytes;
    failedAllocations += change.failedAllocations;
    changed = true;
    locked = 0;
  }

  @Override
  protected boolean isTotalsOnly() {
    return space.isTotalsOnly();
  }

  /** Takes a number and the balance at that number. */
  public Balance balance(EventSequence sequence) {
    lock();
    try {
      changed = false;
      return balanceAt(sequence.take());
    } finally {
      locked = 0;
    }
  }

  /** The balance with no number, which stays due for the next checkpoint. */
  public Balance current() {
    lock();
    try {
      return balanceAt(EventSequence.UNRECORDED);
    } finally {
      locked = 0;
    }
  }

  private Balance balanceAt(long number) {
    return new Balance(
        number,
        liveCount,
        liveBytes,
        allocations,
        allocatedBytes,
        frees,
        freedBytes,
        failedAllocations,
        failedFrees);
  }

  long roughLiveBytes() {
    return liveBytes;
  }

  private long take(Kind kind, EventSequence sequence) {
    return space.isTotalsOnly() ? EventSequence.UNRECORDED : sequence.take(kind);
  }

  private long settle(Claim claim, EventSequence sequence, Account alsoLocked) {
    alsoLocked.lock();
    try {
      long number = settle(claim, sequence);
      alsoLocked.unlock();
      return number;
    } catch (Throwable error) {
      alsoLocked.locked = 0;
      throw error;
    }
  }

  private long settle(Claim claim, EventSequence sequence) {
    long bytes = claim.held;
    if (bytes < 0) {
      return ALREADY_FREED;
    }
    long number = take(Kind.FREE, sequence);
    claim.held = ~bytes;
    claim.owner.liveCount--;
    claim.owner.liveBytes -= bytes;
    claim.owner.changed = true;
    frees++;
    freedBytes += bytes;
    changed = true;
    return number;
  }
}
