package io.memtrace.internal.context;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.SpaceSlot;
import org.jspecify.annotations.Nullable;

/** One allocation, with all that its free must undo. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class Token extends Account.Claim {
  /** Each of these is set only once the allocation has reached it. */
  private @Nullable Observer observer;

  private long number = EventSequence.UNRECORDED;

  /** No recorded block counts an unrecorded allocation, so its token need not keep one alive. */
  private @Nullable Block block;

  private Token(Account owner, long bytes) {
    super(owner, bytes);
  }

  /** Once the ledger has the allocation, the caller gets its token whatever else fails. */
  public static Token allocate(ThreadContext thread, SpaceSlot space, long bytes) {
    Block block = thread.block();
    Token token = new Token(SHARED.ledger().account(Block.pathOf(block), space), bytes);
    long number = token.owner.allocate(bytes, SHARED);
    try {
      Observer observer = thread.observer();
      if (observer != null) {
        observer.allocated(space, bytes);
        token.observer = observer;
      }
      if (thread.writes(number)) {
        SHARED.journal().allocation(number, token.owner, Block.openId(block), bytes);
        token.number = number;
        token.block = block;
      }
    } catch (Throwable noRoom) {
      Losses.count++;
    }
    return token;
  }

  public void release(ThreadContext thread) {
    Block here = thread.block();
    Account site = SHARED.ledger().account(Block.pathOf(here), owner.space());
    long free = site.free(this, SHARED);
    if (free == Account.ALREADY_FREED) {
      return;
    }
    if (observer != null) {
      observer.freed(owner.space(), bytes);
    }
    if (thread.writes(free)) {
      SHARED
          .journal()
          .free(free, site, Block.openId(here), bytes, number, owner, Block.openId(block));
    }
  }

  public void releaseFailed(ThreadContext thread) {
    long failure = owner.fail(this, SHARED);
    if (failure == Account.ALREADY_FREED) {
      return;
    }
    if (observer != null) {
      observer.releaseFailed(owner.space());
    }
    if (thread.writes(failure)) {
      SHARED.journal().freeFailed(failure, owner, bytes, number);
    }
  }
}
