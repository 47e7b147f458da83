package io.memtrace.internal.context;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.journal.Journal;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.Stripe;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a scope.
 *
 * <p>The analysis forgets a block at its end, so no later event may name it. A block is therefore
 * marked as closed before its end takes a number, and every other event takes its number before it
 * asks for the {@linkplain #openId nearest open block}.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
final class Block extends Frame {
  private static final AtomicIntegerFieldUpdater<Frame> CLOSED =
      AtomicIntegerFieldUpdater.newUpdater(Frame.class, "closed");
  private static final AtomicLongFieldUpdater<Block> ID =
      AtomicLongFieldUpdater.newUpdater(Block.class, "id");
  private static final AtomicLong LATE_IDS = new AtomicLong();

  private final PathNode path;

  /**
   * The number of its beginning, if that was recorded. Otherwise it is 0, and negative once an
   * event has needed an id for it.
   */
  private volatile long id;

  /**
   * A block around it, with only ended ones between. Skipping those keeps an endless chain of tasks
   * from holding every block that it ever had.
   */
  private @Nullable Block around;

  private Journal.@Nullable Span span;

  private Block(PathNode path, @Nullable ThreadContext owner, @Nullable Block parent) {
    super(owner);
    this.path = path;
    this.around = nearestOpen(parent);
  }

  /** Once the block is current, the caller gets it whatever else fails, so that it is closed. */
  static Frame begin(ThreadContext thread, String label, boolean stacked) {
    Block parent = thread.block();
    if (parent != null && parent.path.isOther()) {
      return new BorrowedFrame(parent);
    }
    PathNode path = SHARED.ledger().path(parent == null ? null : parent.path, label);
    Block block = new Block(path, stacked ? thread : null, parent);
    if (stacked) {
      thread.push(block);
    }
    try {
      // Only the calls between two checkpoints matter, and there is none before the recorder
      // starts.
      if (SHARED.hasJournal()) {
        block.recordBeginning(thread, parent);
      }
    } catch (Throwable noRoom) {
      Losses.count++;
    }
    return block;
  }

  /** The id of the nearest block, from this one outwards, that is open and was recorded; or 0. */
  static long openId(@Nullable Block from) {
    Block block = from;
    while (block != null && (block.closed != 0 || block.id <= 0)) {
      block = block.around;
    }
    return block == null ? 0 : block.id;
  }

  static PathNode pathOf(@Nullable Block block) {
    return block == null ? SHARED.ledger().unscoped() : block.path;
  }

  @Override
  public void close(ThreadContext caller) {
    if (caller == owner) {
      caller.remove(this);
      // Only a misuse races with this, and the analysis ignores a second end.
      CLOSED.lazySet(this, 1);
      finish(caller, false);
    } else {
      end(caller, owner != null);
    }
  }

  @Override
  public void endAlone(ThreadContext caller, boolean misused) {
    end(caller, misused);
    // This takes it off the stack if it is on top.
    caller.block();
  }

  @Override
  Block block() {
    return this;
  }

  /**
   * Ends it, once. {@code misused} says that it was left open, or closed on the wrong thread. After
   * a loss the program is not blamed for that, since what was lost may have been its close.
   */
  void end(ThreadContext caller, boolean misused) {
    if (CLOSED.compareAndSet(this, 0, 1)) {
      finish(caller, misused && Losses.count == 0);
    }
  }

  private void recordBeginning(ThreadContext thread, @Nullable Block parent) {
    Stripe stripe = thread.stripeOf(path);
    Journal.Span opened = thread.transforming > 0 ? null : SHARED.openSpan(path, stripe);
    long taken = path.call(stripe, SHARED);
    if (thread.writes(taken)) {
      long parentId = parent == null ? 0 : parent.id();
      SHARED.journal().scopeBegin(taken, path, parentId, openId(parent));
      ID.lazySet(this, taken);
      if (opened != null) {
        span = opened;
        opened.start(parentId);
      }
    }
  }

  private void finish(ThreadContext caller, boolean misused) {
    owner = null;
    recordEnd(caller, misused);
    Block outer = around;
    if (outer != null && outer.closed != 0) {
      around = nearestOpen(outer);
    }
    if (misused) {
      caller.misuse =
          "a scope was left open, or closed on another thread; use Memtrace.begin for that";
    }
  }

  /**
   * A recorded block takes a number for its end even if that is no longer wanted. The hole tells
   * the analysis that it has missed the end.
   */
  private void recordEnd(ThreadContext caller, boolean misused) {
    if (id > 0 || SHARED.wants(Kind.SCOPE_END)) {
      Journal.Span begun = span;
      span = null;
      if (caller.mayWrite()) {
        Journal.Span ending = begun != null ? begun : lateSpan();
        ending.stop();
        ending.commit(SHARED.take(), id(), misused);
      }
    }
  }

  /** With no span from its beginning, the parent is known only while it is still open. */
  private Journal.Span lateSpan() {
    Block parent = around;
    long parentId = parent != null && parent.path.id() == path.parentId() ? parent.id() : 0;
    return SHARED.journal().lateSpan(path, parentId);
  }

  private long id() {
    if (id == 0) {
      ID.compareAndSet(this, 0, LATE_IDS.decrementAndGet());
    }
    return id;
  }

  private static @Nullable Block nearestOpen(@Nullable Block from) {
    Block block = from;
    while (block != null && block.closed != 0) {
      block = block.around;
    }
    return block;
  }
}
