package io.memtrace.internal.sites;

import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.Library;
import io.memtrace.internal.ledger.Row;
import org.jspecify.annotations.Nullable;

/**
 * The part of an {@link Account} that one stack allocated. That account's lock guards it, so an
 * allocation can move between two of its sites in one step.
 */
@SuppressWarnings("ReferenceEquality") // Stacks and libraries are interned.
public final class SiteAccount extends Row {
  /** Counts are in fractions of this, since a sample stands for no whole number of allocations. */
  public static final long WHOLE = 256;

  /** A site at the moment of one number. */
  public record Balance(
      long number,
      long liveCount,
      long liveBytes,
      long allocations,
      long allocatedBytes,
      boolean estimated) {}

  private final Account account;
  private final Stack stack;
  private final @Nullable Library library;
  private final @Nullable Stack lastSeen;

  /** What chose its allocations, if they were chosen here. */
  @Nullable Sampler sampler;

  private @Nullable Sample certain;
  private long liveCount;
  private long liveBytes;
  private long allocations;
  private long allocatedBytes;

  /** The size of its smallest allocation, or -1 once one was taken by chance. */
  private long smallest = Long.MAX_VALUE;

  private boolean writtenAsEstimated;

  SiteAccount(Account account, Stack stack, @Nullable Library library, @Nullable Stack lastSeen) {
    this.account = account;
    this.stack = stack;
    this.library = library;
    this.lastSeen = lastSeen;
  }

  public Account account() {
    return account;
  }

  public Stack stack() {
    return stack;
  }

  public @Nullable Library library() {
    return library;
  }

  public @Nullable Stack lastSeen() {
    return lastSeen;
  }

  /** Adds changes that were sampled elsewhere. */
  public void add(long count, long bytes, long newAllocations, long newBytes) {
    add(count, bytes, newAllocations, newBytes, Long.MAX_VALUE);
  }

  public void markEstimated() {
    smallest = -1;
  }

  /** Takes a number and the balance at that number. */
  public Balance balance(EventSequence sequence) {
    account.lock();
    try {
      changed = false;
      Balance balance = balanceAt(sequence.take());
      writtenAsEstimated = balance.estimated;
      return balance;
    } finally {
      account.locked = 0;
    }
  }

  /** The balance with no number, which stays due for the next checkpoint. */
  public Balance current() {
    account.lock();
    try {
      return balanceAt(EventSequence.UNRECORDED);
    } finally {
      account.locked = 0;
    }
  }

  @Override
  public boolean hasChanged() {
    return changed || isEstimated() != writtenAsEstimated;
  }

  @Override
  protected boolean isTotalsOnly() {
    return account.space().isTotalsOnly();
  }

  @Override
  protected boolean hasEvents() {
    return false;
  }

  /** Those that were taken for sure share one, so that they cost no heap. */
  Sample sample(int threshold) {
    Sample sample = threshold == 0 ? certain : null;
    if (sample == null) {
      sample = new Sample(this, threshold);
      certain = threshold == 0 ? sample : certain;
    }
    return sample;
  }

  void add(long count, long bytes, long newAllocations, long newBytes, long size) {
    account.lock();
    try {
      hold(count, bytes, size);
      allocations += newAllocations;
      allocatedBytes += newBytes;
    } finally {
      account.locked = 0;
    }
  }

  void hold(long count, long bytes, long size) {
    liveCount += count;
    liveBytes += bytes;
    smallest = size < smallest ? size : smallest;
    changed = true;
  }

  private Balance balanceAt(long number) {
    return new Balance(
        number,
        (liveCount + WHOLE / 2) / WHOLE,
        liveBytes,
        (allocations + WHOLE / 2) / WHOLE,
        allocatedBytes,
        isEstimated());
  }

  /** Nobody knows whose the skipped allocations were, so any site with such sizes may lack some. */
  private boolean isEstimated() {
    return smallest < 0 || (sampler != null && sampler.mayHaveSkipped(smallest));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SiteAccount site
        && account == site.account
        && stack == site.stack
        && library == site.library
        && lastSeen == site.lastSeen;
  }

  @Override
  public int hashCode() {
    int hash = 31 * (8191 * account.path().id() + account.space().id()) + 524_287 * stack.id();
    return hash
        + (library == null ? 0 : library.id())
        + (lastSeen == null ? 0 : 127 * lastSeen.id());
  }
}
