package io.memtrace.internal.context;

import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.SpaceSlot;
import org.jspecify.annotations.Nullable;

/** One allocation, with all that its free must undo. */
public final class Token extends Account.Claim {
  private final long number;
  private final @Nullable Block block;
  private final @Nullable TrafficCounters counters;

  private Token(
      Account owner,
      long bytes,
      long number,
      @Nullable Block block,
      @Nullable TrafficCounters counters) {
    super(owner, bytes);
    this.number = number;
    this.block = block;
    this.counters = counters;
  }

  static Token allocate(ThreadContext strand, SpaceSlot space, long bytes) {
    Block block = strand.block();
    Account owner = Tracker.SEQUENCED.ledger().account(Tracker.pathOf(block), space);
    long number = owner.allocate(bytes, Tracker.SEQUENCED);
    if (number != EventSequence.UNRECORDED) {
      Tracker.journal().allocation(number, owner, Block.openId(block), bytes);
    }
    TrafficCounters counters = strand.counters();
    if (counters != null) {
      counters.allocated(space, bytes);
    }
    // No recorded block counts an unrecorded allocation, so its token need not keep one alive.
    return new Token(
        owner, bytes, number, number == EventSequence.UNRECORDED ? null : block, counters);
  }

  public void release() {
    Block here = ThreadContext.current().block();
    Account site = Tracker.SEQUENCED.ledger().account(Tracker.pathOf(here), owner.space());
    long free = site.free(this, Tracker.SEQUENCED);
    if (free == Account.ALREADY_FREED) {
      return;
    }
    if (free != EventSequence.UNRECORDED) {
      Tracker.journal()
          .free(free, site, Block.openId(here), bytes, number, owner, Block.openId(block));
    }
    if (counters != null) {
      counters.freed(owner.space(), bytes);
    }
  }

  public void releaseFailed() {
    long failure = owner.fail(this, Tracker.SEQUENCED);
    if (failure == Account.ALREADY_FREED) {
      return;
    }
    if (failure != EventSequence.UNRECORDED) {
      Tracker.journal().freeFailed(failure, owner, bytes, number);
    }
    if (counters != null) {
      counters.releaseFailed(owner.space());
    }
  }
}
