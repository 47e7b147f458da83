package io.memtrace.internal.tracking;

import io.memtrace.internal.jfr.RecorderConnection;
import io.memtrace.internal.journal.Books;
import io.memtrace.internal.journal.Journal;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.Numbers;
import io.memtrace.internal.ledger.PathNode;
import org.jspecify.annotations.Nullable;

/**
 * The way in for every report. The first call waits here while the library connects to JFR, so no
 * JFR hook or listener may touch this class: it could deadlock.
 */
public final class Tracker {
  static final boolean ENABLED = isEnabled();
  static final Books BOOKS = new Books();

  private static final Addresses ADDRESSES = new Addresses();

  static {
    if (ENABLED) {
      try {
        RecorderConnection.open(BOOKS);
      } catch (LinkageError noJfr) {
        // Without jdk.jfr, Traffic works and nothing is recorded.
      } catch (RuntimeException refused) {
        Misuse.log("cannot connect to Flight Recorder, so nothing is recorded: " + refused);
      }
    }
  }

  private Tracker() {}

  public static Frame scope(@Nullable String label) {
    return ENABLED ? Block.begin(Strand.current(), label, true) : Alias.NOTHING;
  }

  public static Frame begin(@Nullable String label) {
    return ENABLED ? Block.begin(Strand.current(), label, false) : Alias.NOTHING;
  }

  public static Frame enter(Frame scope) {
    return ENABLED ? Strand.current().enter(scope.block()) : Alias.NOTHING;
  }

  /** The block and the observation that are current. */
  public static Capture capture() {
    Strand strand = Strand.current();
    return new Capture(strand.block(), strand.meter());
  }

  /** A scope's block, and the observation that is current. */
  public static Capture capture(Frame scope) {
    return new Capture(scope.block(), Strand.current().meter());
  }

  /** Counts the calling thread's reports into a meter, or with null into none. */
  public static Watch observe(@Nullable Meter meter) {
    return Strand.current().observe(meter);
  }

  public static @Nullable Token allocated(SpaceKey space, long bytes) {
    return ENABLED ? Token.allocate(Strand.current(), space.slot(), bytes) : null;
  }

  public static void allocatedAt(SpaceKey space, long address, long bytes) {
    if (ENABLED && address != 0) {
      release(ADDRESSES.remove(space, address));
      Token token = Token.allocate(Strand.current(), space.slot(), bytes);
      release(ADDRESSES.put(space, address, token));
    }
  }

  public static void freedAt(SpaceKey space, long address) {
    release(ADDRESSES.remove(space, address));
  }

  public static void allocationFailed(SpaceKey space, long bytes) {
    if (ENABLED) {
      Block block = Strand.current().block();
      Account account = BOOKS.ledger().account(pathOf(block), space.slot());
      long number = account.fail(null, BOOKS);
      if (number != Numbers.UNRECORDED) {
        journal().allocationFailed(number, account, Block.openId(block), bytes);
      }
    }
  }

  public static void copied(int direction, long bytes) {
    if (!ENABLED || bytes == 0) {
      return;
    }
    Strand strand = Strand.current();
    Block block = strand.block();
    PathNode path = pathOf(block);
    long number = path.copy(direction, bytes, BOOKS);
    if (number != Numbers.UNRECORDED) {
      journal().copy(number, path, Block.openId(block), direction, bytes);
    }
    Meter meter = strand.meter();
    if (meter != null) {
      meter.copied(direction, bytes);
    }
  }

  static PathNode pathOf(@Nullable Block block) {
    return block == null ? BOOKS.ledger().unscoped() : block.path();
  }

  /** Only for one who holds a number, since no number is given without a journal. */
  static Journal journal() {
    return BOOKS.journal();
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
