package io.memtrace.internal.context;

import io.memtrace.internal.journal.Journal;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.PathNode;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a scope.
 *
 * <p>The analysis forgets a block at its end, so no later event may name it. A block is therefore
 * marked as ended before its end takes a number, and every other event takes its number before it
 * asks for the {@linkplain #openId nearest open block}.
 */
final class Block extends Frame {
  private static final AtomicIntegerFieldUpdater<Block> ENDED =
      AtomicIntegerFieldUpdater.newUpdater(Block.class, "ended");
  private static final AtomicLong LATE_IDS = new AtomicLong();

  private final PathNode path;

  /** The strand on whose stack it lies; null for an asynchronous block. */
  private final @Nullable ThreadContext strand;

  /** The number of its beginning. */
  private final long number;

  /** Given on first need to a block whose beginning was not recorded. Negative. */
  private long lateId;

  /** The id of its parent, if its beginning was recorded. */
  private long parentId;

  /**
   * A block around it, with only ended ones between. Skipping those keeps an endless chain of tasks
   * from holding every block that it ever had.
   */
  private @Nullable Block around;

  private Journal.@Nullable Span span;
  private volatile int ended;

  private Block(
      PathNode path, @Nullable ThreadContext strand, @Nullable Block parent, long number) {
    this.path = path;
    this.strand = strand;
    this.number = number;
    this.around = nearestOpen(parent);
  }

  /** Begins a block below the current one, and makes it current if it is {@code stacked}. */
  static Frame begin(ThreadContext strand, @Nullable String label, boolean stacked) {
    Block parent = strand.block();
    if (parent != null && parent.path.isOther()) {
      Tracker.SEQUENCED.ledger().mergedInto(parent.path);
      return new BorrowedFrame(parent);
    }
    PathNode path =
        Tracker.SEQUENCED.ledger().path(parent == null ? null : parent.path, Misuse.label(label));
    Journal.Span span = Tracker.SEQUENCED.openSpan(path);
    // Only the calls between two checkpoints matter, and there is none before the recorder starts.
    long number =
        Tracker.SEQUENCED.hasJournal() ? path.call(Tracker.SEQUENCED) : EventSequence.UNRECORDED;
    Block block = new Block(path, stacked ? strand : null, parent, number);
    if (stacked) {
      strand.push(block);
    }
    if (block.number != EventSequence.UNRECORDED) {
      block.parentId = parent == null ? 0 : parent.id();
      Tracker.journal().scopeBegin(block.number, path, block.parentId, openId(parent));
      if (span != null) {
        block.span = span;
        span.start();
      }
    }
    return block;
  }

  /** The id of the nearest block, from this one outwards, that is open and was recorded; or 0. */
  static long openId(@Nullable Block from) {
    Block block = from;
    while (block != null && (block.ended != 0 || block.number == EventSequence.UNRECORDED)) {
      block = block.around;
    }
    return block == null ? 0 : block.number;
  }

  PathNode path() {
    return path;
  }

  @Override
  public void close() {
    if (ended != 0) {
      return;
    }
    if (strand != null && strand.isCurrent()) {
      strand.remove(this);
      // Only a misuse races with this, and the analysis ignores a second end.
      ENDED.lazySet(this, 1);
      finish(false);
    } else {
      end(strand != null);
    }
  }

  @Override
  Block block() {
    return this;
  }

  @Override
  boolean isClosed() {
    return ended != 0;
  }

  /** Ends it, once. {@code misused} says that it was left open, or closed on the wrong thread. */
  void end(boolean misused) {
    if (ENDED.compareAndSet(this, 0, 1)) {
      finish(misused);
    }
  }

  private void finish(boolean misused) {
    if (number != EventSequence.UNRECORDED || Tracker.SEQUENCED.wants(Kind.SCOPE_END)) {
      recordEnd(misused);
    }
    Block outer = around;
    if (outer != null && outer.ended != 0) {
      around = nearestOpen(outer);
    }
    if (misused) {
      Misuse.log("a scope was left open, or closed on another thread; use Memtrace.begin for that");
    }
  }

  /**
   * A recorded block takes a number for its end even if that is no longer wanted. The hole tells
   * the analysis that it has missed the end.
   */
  private void recordEnd(boolean misused) {
    Journal.Span ending = span;
    span = null;
    if (ending == null) {
      ending = Tracker.journal().lateSpan(path);
    }
    ending.stop();
    // With no recorded beginning, the parent is known only while it is still open.
    Block parent = around;
    if (number == EventSequence.UNRECORDED
        && parent != null
        && parent.path.id() == path.parentId()) {
      parentId = parent.id();
    }
    ending.commit(Tracker.SEQUENCED.take(), id(), parentId, misused);
  }

  private long id() {
    return number != EventSequence.UNRECORDED ? number : lateId();
  }

  private synchronized long lateId() {
    if (lateId == 0) {
      lateId = LATE_IDS.decrementAndGet();
    }
    return lateId;
  }

  private static @Nullable Block nearestOpen(@Nullable Block from) {
    Block block = from;
    while (block != null && block.ended != 0) {
      block = block.around;
    }
    return block;
  }
}
