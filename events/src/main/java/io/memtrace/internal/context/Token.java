package io.memtrace.internal.context;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.SpaceSlot;
import io.memtrace.internal.ledger.Stripe;
import io.memtrace.internal.sites.Sample;
import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.sites.Stack;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One allocation, with all that its free must undo. It takes 40 bytes, and a further field would
 * make that 48 for every live allocation. Each field is set only once the allocation has reached
 * what it refers to.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public class Token extends Account.Claim {
  /** One that a {@code Traffic} counts. */
  private static final class Observed extends Token {
    @Nullable Observer observer;

    Observed(Stripe stripe, long bytes) {
      super(stripe, bytes);
    }
  }

  private long number = EventSequence.UNRECORDED;

  /** No recorded block counts an unrecorded allocation, so its token need not keep one alive. */
  private @Nullable Block block;

  /** Changed under the owner's lock, once other threads can have the token. */
  private @Nullable Sample sample;

  private Token(Stripe stripe, long bytes) {
    super(stripe, bytes);
  }

  /**
   * Once the ledger has the allocation, the caller gets its token whatever else fails.
   *
   * @param site what to list in place of the thread's stack
   */
  public static Token allocate(
      ThreadContext thread, SpaceSlot space, long bytes, @Nullable Stack site) {
    Block block = thread.block();
    Account owner = SHARED.ledger().account(Block.pathOf(block), space);
    Observer observer = space.isTotalsOnly() ? null : thread.observer();
    Stripe stripe = thread.stripeOf(owner);
    Token token = observer == null ? new Token(stripe, bytes) : new Observed(stripe, bytes);
    long number = owner.allocate(token, SHARED);
    try {
      if (observer != null) {
        observer.allocated(space, bytes);
        ((Observed) token).observer = observer;
      }
      if (thread.writes(number)) {
        SHARED.journal().allocation(number, owner, Block.openId(block), bytes);
        token.number = number;
        token.block = block;
      }
    } catch (Throwable noRoom) {
      Losses.count++;
    }
    try {
      if (SHARED.ledger().keepsSites()) {
        token.sample =
            site == null
                ? Sites.sample(owner, bytes, thread.nextRandom())
                : Sites.allocate(owner, site, bytes);
      }
    } catch (Throwable noRoom) {
      // It stays with its path, without a site.
    }
    return token;
  }

  public final void release(ThreadContext thread) {
    Block here = thread.block();
    Account owner = owner();
    Account freeing = SHARED.ledger().account(Block.pathOf(here), owner.space());
    long free =
        freeing == owner
            ? owner.free(this, SHARED)
            : freeing.free(this, thread.stripeOf(freeing), SHARED);
    if (free == Account.ALREADY_FREED) {
      return;
    }
    if (sample != null) {
      moveTo(null);
    }
    if (this instanceof Observed observed && observed.observer != null) {
      observed.observer.freed(owner.space(), bytes());
    }
    if (thread.writes(free)) {
      SHARED
          .journal()
          .free(free, freeing, Block.openId(here), bytes(), number, owner, Block.openId(block));
    }
  }

  public final void releaseFailed(ThreadContext thread) {
    Account owner = owner();
    long failure = owner.fail(this, SHARED);
    if (failure == Account.ALREADY_FREED) {
      return;
    }
    if (this instanceof Observed observed && observed.observer != null) {
      observed.observer.releaseFailed(owner.space());
    }
    if (thread.writes(failure)) {
      SHARED.journal().freeFailed(failure, owner, bytes(), number);
    }
  }

  /** Whether it is live, and its stack was taken. */
  public final boolean hasSite() {
    return sample != null;
  }

  /** Notes where it was last seen, or with null that this is not known. */
  public final void seen(@Nullable Stack place) {
    Sample current = sample;
    Sites.chargeSighting(owner());
    if (current != null && !Objects.equals(place, current.lastSeen())) {
      moveTo(current.seenAt(place));
    }
  }

  /** The calling thread's stack, at the cost of its space's allowance for walks. */
  public final @Nullable Stack walk() {
    return Sites.walkFor(owner());
  }

  private void moveTo(@Nullable Sample next) {
    long bytes = bytes();
    Account owner = owner();
    owner.lock();
    try {
      if (sample != null) {
        sample.hold(-1, bytes);
        sample = null;
        if (next != null) {
          next.hold(1, bytes);
          sample = next;
        }
      }
    } finally {
      owner.locked = 0;
    }
  }
}
