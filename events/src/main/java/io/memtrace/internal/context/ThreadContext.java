package io.memtrace.internal.context;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.internal.guard.Guard;
import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.SpaceSlot;
import io.memtrace.internal.ledger.Stripe;
import io.memtrace.internal.ledger.StripedRow;
import org.jspecify.annotations.Nullable;

/** One thread's stack of frames and its stack of observations. Only that thread changes them. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public sealed class ThreadContext extends Guard {
  private static final ThreadLocal<ThreadContext> CURRENT = new ThreadLocal<>();

  /** Entries and observations that are never closed must not grow without bound. */
  private static final int MOST_UNCLOSED = 1 << 16;

  private static final int PUSHES_PER_TOP = 1024;

  /** Under G1, storing a new object in an old one costs a memory fence. So this is kept young. */
  private static final class Top {
    @Nullable Frame frame;
  }

  /** Every report writes to a context, so it shares no cache line with the next object either. */
  @SuppressWarnings({"unused", "MultiVariableDeclaration"})
  private static final class Padded extends ThreadContext {
    private long a0, a1, a2, a3, a4, a5, a6;
  }

  /** Set at most once, before the program starts. */
  public static @Nullable PathListener pathListener;

  /** What the program did wrong in this report. Logging runs foreign code, so it waits. */
  public @Nullable String misuse;

  private final Thread thread = Thread.currentThread();
  private Top top = new Top();
  private int pushes;
  private @Nullable ObservationFrame observation;
  private int entries;
  private long random = System.nanoTime();
  private int lane;
  private int toldPath = PathListener.UNSCOPED;

  private ThreadContext() {}

  public static ThreadContext current() {
    ThreadContext context = CURRENT.get();
    if (context == null) {
      context = new Padded();
      CURRENT.set(context);
    }
    return context;
  }

  /** For a native thread that is attached to the JVM anew: it goes on where it was before. */
  public void makeCurrent() {
    CURRENT.set(this);
  }

  /** The path that the listener last heard of from the calling thread. */
  public static int toldPath() {
    ThreadContext context = CURRENT.get();
    return context == null ? PathListener.UNSCOPED : context.toldPath;
  }

  /** The path that the thread's work counts for. */
  public PathNode path() {
    return Block.pathOf(block());
  }

  /** Begins a block below the current one, and makes it current if it is {@code stacked}. */
  public Frame begin(String label, boolean stacked) {
    return Block.begin(this, label, stacked);
  }

  /** Makes a scope's block current, until the result is closed. */
  public @Nullable Frame enter(@Nullable Frame scope) {
    if (entries >= MOST_UNCLOSED) {
      misuse = "a thread has too many entries that were never closed";
      return null;
    }
    return push(new EnteredFrame(this, scope == null ? null : scope.block(), false, null));
  }

  /** Sends the thread's reports to an observer, or with null to none. */
  public ObservationFrame observe(@Nullable Observer observer) {
    ObservationFrame outer = innermostObservation();
    boolean runaway = outer != null && outer.depth() >= MOST_UNCLOSED;
    observation = new ObservationFrame(observer, runaway ? null : outer);
    return observation;
  }

  public void allocationFailed(SpaceSlot space, long bytes) {
    Block block = block();
    Account account = SHARED.ledger().account(Block.pathOf(block), space);
    if (SHARED.ledger().keepsSites() && SHARED.wants(Kind.ALLOCATION_FAILED)) {
      try {
        if (mayWrite()) {
          SHARED.journal().holders(space, SHARED);
        }
      } catch (Throwable noRoom) {
        // The failure itself matters more.
        Losses.count++;
      }
    }
    long number = account.fail(null, SHARED);
    if (writes(number)) {
      SHARED.journal().allocationFailed(number, account, Block.openId(block), bytes);
    }
  }

  public void copied(int direction, long bytes) {
    Block block = block();
    PathNode path = Block.pathOf(block);
    long number = path.copy(direction, bytes, SHARED);
    Observer observer = observer();
    if (observer != null) {
      observer.copied(direction, bytes);
    }
    if (writes(number)) {
      SHARED.journal().copy(number, path, Block.openId(block), direction, bytes);
    }
  }

  /** Whether the change that got this number is to have its event now. */
  boolean writes(long number) {
    return number != EventSequence.UNRECORDED && mayWrite();
  }

  /** The stripe that this thread counts on. It draws another when it meets a thread there. */
  Stripe stripeOf(StripedRow row) {
    Stripe stripe = row.stripe(lane);
    return stripe.locked == 0 ? stripe : otherStripeOf(row);
  }

  private Stripe otherStripeOf(StripedRow row) {
    try {
      row.spread();
    } catch (OutOfMemoryError noRoom) {
      // The threads go on sharing one.
    }
    lane = (int) nextRandom();
    return row.stripe(lane);
  }

  /** SplitMix64. The JDK's generator for each thread would change the program's own numbers. */
  long nextRandom() {
    random += 0x9E3779B97F4A7C15L;
    long mixed = (random ^ (random >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  boolean isCurrent() {
    return thread == Thread.currentThread();
  }

  /** The current block. It may have ended, if the thread has only entered it. */
  @Nullable Block block() {
    Frame frame = top.frame;
    while (frame != null && frame.closed != 0) {
      frame.owner = null;
      frame = pop(frame);
      tellPath();
    }
    return frame == null ? null : frame.block();
  }

  /** Where the thread's reports are counted, if anywhere. */
  @Nullable Observer observer() {
    ObservationFrame innermost = innermostObservation();
    return innermost == null ? null : innermost.observer();
  }

  /** Starts a wrapped task, which the thread's own observations do not cover. */
  Frame beginTask(@Nullable Block block, @Nullable Observer observer) {
    ObservationFrame own = observer == null ? null : new ObservationFrame(observer, null);
    Frame task = push(new EnteredFrame(this, block, true, observation));
    observation = own;
    return task;
  }

  Frame push(Frame frame) {
    frame.below = top.frame;
    if (++pushes % PUSHES_PER_TOP == 0) {
      top = new Top();
    }
    top.frame = frame;
    if (frame instanceof EnteredFrame) {
      entries++;
    }
    try {
      tellPath();
    } catch (Throwable noRoom) {
      // The caller must get its frame, or nobody would close it.
      Losses.count++;
    }
    return frame;
  }

  /**
   * Takes a frame off the stack, and ends the blocks that were left open directly inside it.
   *
   * <p>An entered frame above it belongs to other work, so that and all above it stay. With the
   * stack {@code a, b, entry, c} from the bottom up, removing {@code a} ends {@code b} as misused,
   * and leaves {@code entry, c}. A frame that is no longer on the stack changes nothing.
   */
  void remove(Frame frame) {
    if (top.frame == frame) {
      pop(frame);
      tellPath();
      return;
    }
    Frame keptAbove = null;
    Frame at = top.frame;
    for (; at != null && at != frame; at = at.below) {
      if (at instanceof EnteredFrame) {
        keptAbove = at;
      }
    }
    if (at == null) {
      return;
    }
    Frame above = top.frame;
    top.frame = keptAbove == null ? top.frame : keptAbove.below;
    unwindThrough(frame);
    if (keptAbove != null) {
      keptAbove.below = top.frame;
      top.frame = above;
      tellPath();
    }
  }

  void unwindThrough(Frame last) {
    for (Frame frame = top.frame; frame != null; frame = top.frame) {
      pop(frame);
      if (frame == last) {
        tellPath();
        return;
      }
      if (frame instanceof Block leftOpen) {
        leftOpen.end(this, true);
      }
    }
  }

  private void tellPath() {
    PathListener listener = pathListener;
    if (listener != null) {
      Frame frame = top.frame;
      while (frame != null && frame.closed != 0) {
        frame = frame.below;
      }
      Block block = frame == null ? null : frame.block();
      int path = block == null ? PathListener.UNSCOPED : Block.pathOf(block).id();
      if (path != toldPath) {
        listener.pathChanged(path);
        toldPath = path;
      }
    }
  }

  private @Nullable ObservationFrame innermostObservation() {
    while (observation != null && observation.isClosed()) {
      observation = observation.outer();
    }
    return observation;
  }

  private @Nullable Frame pop(Frame frame) {
    top.frame = frame.below;
    frame.below = null;
    if (frame instanceof EnteredFrame entered) {
      entries--;
      observation = entered.task ? entered.earlier : observation;
    }
    return top.frame;
  }
}
