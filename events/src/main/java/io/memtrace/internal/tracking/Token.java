package io.memtrace.internal.tracking;

import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.Numbers;
import io.memtrace.internal.ledger.SpaceSlot;
import org.jspecify.annotations.Nullable;

/** One allocation, with all that its free must undo. */
public final class Token extends Account.Claim {
  private final long number;
  private final @Nullable Block block;
  private final @Nullable Meter meter;

  private Token(
      Account owner, long bytes, long number, @Nullable Block block, @Nullable Meter meter) {
    super(owner, bytes);
    this.number = number;
    this.block = block;
    this.meter = meter;
  }

  static Token allocate(Strand strand, SpaceSlot space, long bytes) {
    Block block = strand.block();
    Account owner = Tracker.BOOKS.ledger().account(Tracker.pathOf(block), space);
    long number = owner.allocate(bytes, Tracker.BOOKS);
    if (number != Numbers.UNRECORDED) {
      Tracker.journal().allocation(number, owner, Block.openId(block), bytes);
    }
    Meter meter = strand.meter();
    if (meter != null) {
      meter.allocated(space, bytes);
    }
    // No recorded block counts an unrecorded allocation, so its token need not keep one alive.
    return new Token(owner, bytes, number, number == Numbers.UNRECORDED ? null : block, meter);
  }

  public void release() {
    Block here = Strand.current().block();
    Account site = Tracker.BOOKS.ledger().account(Tracker.pathOf(here), owner.space());
    long free = site.free(this, Tracker.BOOKS);
    if (free == Account.ALREADY_FREED) {
      return;
    }
    if (free != Numbers.UNRECORDED) {
      Tracker.journal()
          .free(free, site, Block.openId(here), bytes, number, owner, Block.openId(block));
    }
    if (meter != null) {
      meter.freed(owner.space(), bytes);
    }
  }

  public void releaseFailed() {
    long failure = owner.fail(this, Tracker.BOOKS);
    if (failure == Account.ALREADY_FREED) {
      return;
    }
    if (failure != Numbers.UNRECORDED) {
      Tracker.journal().freeFailed(failure, owner, bytes, number);
    }
    if (meter != null) {
      meter.releaseFailed(owner.space());
    }
  }
}
