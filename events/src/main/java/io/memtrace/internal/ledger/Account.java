package io.memtrace.internal.ledger;

import org.jspecify.annotations.Nullable;

/**
 * One used pair of path and space. Each method that changes it returns the number of the event that
 * tells of the change, or {@link EventSequence#UNRECORDED}.
 */
public final class Account extends StripedRow {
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
    private final Stripe stripe;

    /**
     * The bytes, and once they are freed their complement, which saves a field in every live
     * allocation. It changes under the stripe's lock.
     */
    private long held;

    protected Claim(Stripe ofAnAccount, long bytes) {
      this.stripe = ofAnAccount;
      this.held = bytes;
    }

    public final Account owner() {
      return (Account) stripe.row;
    }

    public final long bytes() {
      long now = held;
      return now < 0 ? ~now : now;
    }
  }

  private final PathNode path;
  private final SpaceSlot space;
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

  /** Counts a new claim on one of this account's stripes. */
  public long allocate(Claim claim, EventSequence sequence) {
    Stripe stripe = claim.stripe;
    stripe.lock();
    try {
      long number = take(Kind.ALLOCATION, sequence);
      stripe.liveCount++;
      stripe.liveBytes += claim.held;
      stripe.calls++;
      stripe.allocatedBytes += claim.held;
      stripe.changed = true;
      stripe.unlock();
      return number;
    } catch (Throwable error) {
      stripe.locked = 0;
      throw error;
    }
  }

  /** Frees one of this account's claims, in its own path. */
  public long free(Claim claim, EventSequence sequence) {
    return settleUnder(claim.stripe, claim, claim.stripe, sequence);
  }

  /** Frees another account's claim, and counts that on one of this account's stripes. */
  public long free(Claim claim, Stripe freeing, EventSequence sequence) {
    // Two accounts of one space are locked in the order of their paths, so nobody waits in a ring.
    boolean ownerFirst = claim.owner().path.id() < path.id();
    Stripe outer = ownerFirst ? claim.stripe : freeing;
    outer.lock();
    try {
      long number = settleUnder(ownerFirst ? freeing : claim.stripe, claim, freeing, sequence);
      outer.unlock();
      return number;
    } catch (Throwable error) {
      outer.locked = 0;
      throw error;
    }
  }

  /** Counts a failed allocation or, given one of this account's claims, a failed free. */
  public long fail(@Nullable Claim claim, EventSequence sequence) {
    lock();
    try {
      changed = true;
      if (claim != null) {
        return failFree(claim, sequence);
      }
      long number = sequence.take(Kind.ALLOCATION_FAILED);
      failedAllocations++;
      return number;
    } finally {
      locked = 0;
    }
  }

  /** Adds calls that were counted elsewhere, and have no events. Its number means nothing. */
  public void add(Balance change) {
    lock();
    try {
      first.lock();
      first.liveCount += change.liveCount;
      first.liveBytes += change.liveBytes;
      first.calls += change.allocations;
      first.allocatedBytes += change.allocatedBytes;
      first.frees += change.frees;
      first.freedBytes += change.freedBytes;
      first.locked = 0;
      failedAllocations += change.failedAllocations;
      changed = true;
    } finally {
      locked = 0;
    }
  }

  @Override
  protected boolean isTotalsOnly() {
    return space.isTotalsOnly();
  }

  /** Takes a number and the balance at that number. */
  public Balance balance(EventSequence sequence) {
    return read(sequence);
  }

  /** The balance with no number, which stays due for the next checkpoint. */
  public Balance current() {
    return read(null);
  }

  private Balance read(@Nullable EventSequence sequence) {
    Stripe sum = new Stripe(this);
    lock();
    try {
      long number = sumInto(sum, sequence);
      return new Balance(
          number,
          sum.liveCount,
          sum.liveBytes,
          sum.calls,
          sum.allocatedBytes,
          sum.frees,
          sum.freedBytes,
          failedAllocations,
          failedFrees);
    } finally {
      locked = 0;
    }
  }

  private long take(Kind kind, EventSequence sequence) {
    return space.isTotalsOnly() ? EventSequence.UNRECORDED : sequence.take(kind);
  }

  private long failFree(Claim claim, EventSequence sequence) {
    claim.stripe.lock();
    try {
      if (claim.held < 0) {
        return ALREADY_FREED;
      }
      long number = take(Kind.FREE_FAILED, sequence);
      failedFrees++;
      return number;
    } finally {
      claim.stripe.locked = 0;
    }
  }

  /** The caller holds the lock of any other stripe that the free changes. */
  private long settleUnder(Stripe inner, Claim claim, Stripe freeing, EventSequence sequence) {
    inner.lock();
    try {
      long bytes = claim.held;
      long number = ALREADY_FREED;
      if (bytes >= 0) {
        number = take(Kind.FREE, sequence);
        claim.held = ~bytes;
        claim.stripe.liveCount--;
        claim.stripe.liveBytes -= bytes;
        claim.stripe.changed = true;
        freeing.frees++;
        freeing.freedBytes += bytes;
        freeing.changed = true;
      }
      inner.unlock();
      return number;
    } catch (Throwable error) {
      inner.locked = 0;
      throw error;
    }
  }
}
