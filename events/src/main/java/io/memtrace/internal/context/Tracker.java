package io.memtrace.internal.context;

import io.memtrace.internal.jfr.RecorderConnection;
import io.memtrace.internal.journal.Journal;
import io.memtrace.internal.journal.SequencedLedger;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.PathNode;
import org.jspecify.annotations.Nullable;

/**
 * The way in for every report. The first call waits here while the library connects to JFR, so no
 * JFR hook or listener may touch this class: it could deadlock.
 */
public final class Tracker {
  static final boolean ENABLED = isEnabled();
  static final SequencedLedger SEQUENCED = new SequencedLedger();

  private static final Addresses ADDRESSES = new Addresses();

  static {
    if (ENABLED) {
      try {
        RecorderConnection.open(SEQUENCED);
      } catch (LinkageError noJfr) {
        // Without jdk.jfr, Traffic works and nothing is recorded.
      } catch (RuntimeException refused) {
        Misuse.log("cannot connect to Flight Recorder, so nothing is recorded: " + refused);
      }
    }
  }

  private Tracker() {}

  public static Frame scope(@Nullable String label) {
    return ENABLED ? Block.begin(ThreadContext.current(), label, true) : BorrowedFrame.NOTHING;
  }

  public static Frame begin(@Nullable String label) {
    return ENABLED ? Block.begin(ThreadContext.current(), label, false) : BorrowedFrame.NOTHING;
  }

  public static Frame enter(Frame scope) {
    return ENABLED ? ThreadContext.current().enter(scope.block()) : BorrowedFrame.NOTHING;
  }

  /** The block and the observation that are current. */
  public static CapturedContext capture() {
    ThreadContext strand = ThreadContext.current();
    return new CapturedContext(strand.block(), strand.counters());
  }

  /** A scope's block, and the observation that is current. */
  public static CapturedContext capture(Frame scope) {
    return new CapturedContext(scope.block(), ThreadContext.current().counters());
  }

  /** Counts the calling thread's reports into a counters, or with null into none. */
  public static ObservationFrame observe(@Nullable TrafficCounters counters) {
    return ThreadContext.current().observe(counters);
  }

  public static @Nullable Token allocated(SpaceKey space, long bytes) {
    return ENABLED ? Token.allocate(ThreadContext.current(), space.slot(), bytes) : null;
  }

  public static void allocatedAt(SpaceKey space, long address, long bytes) {
    if (ENABLED && address != 0) {
      release(ADDRESSES.remove(space, address));
      Token token = Token.allocate(ThreadContext.current(), space.slot(), bytes);
      release(ADDRESSES.put(space, address, token));
    }
  }

  public static void freedAt(SpaceKey space, long address) {
    release(ADDRESSES.remove(space, address));
  }

  public static void allocationFailed(SpaceKey space, long bytes) {
    if (ENABLED) {
      Block block = ThreadContext.current().block();
      Account account = SEQUENCED.ledger().account(pathOf(block), space.slot());
      long number = account.fail(null, SEQUENCED);
      if (number != EventSequence.UNRECORDED) {
        journal().allocationFailed(number, account, Block.openId(block), bytes);
      }
    }
  }

  public static void copied(int direction, long bytes) {
    if (!ENABLED || bytes == 0) {
      return;
    }
    ThreadContext strand = ThreadContext.current();
    Block block = strand.block();
    PathNode path = pathOf(block);
    long number = path.copy(direction, bytes, SEQUENCED);
    if (number != EventSequence.UNRECORDED) {
      journal().copy(number, path, Block.openId(block), direction, bytes);
    }
    TrafficCounters counters = strand.counters();
    if (counters != null) {
      counters.copied(direction, bytes);
    }
  }

  static PathNode pathOf(@Nullable Block block) {
    return block == null ? SEQUENCED.ledger().unscoped() : block.path();
  }

  /** Only for one who holds a number, since no number is given without a journal. */
  static Journal journal() {
    return SEQUENCED.journal();
  }

  private static void release(@Nullable Token token) {
    if (token != null) {
      token.release();
    }
  }

  private static boolean isEnabled() {
    try {
      return !"false".equalsIgnoreCase(System.getProperty("memtrace.enabled"));
    } catch (SecurityException unreadable) {
      return true;
    }
  }
}
