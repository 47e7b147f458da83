package io.memtrace.internal.bridge;

import io.memtrace.internal.context.Token;
import io.memtrace.internal.guard.AddressTable;
import io.memtrace.internal.guard.Preload;
import io.memtrace.internal.jfr.RecorderConnection;
import io.memtrace.internal.journal.SequencedLedger;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Loads all that a report needs, and connects to JFR. First calls wait for this initialiser, so no
 * JFR hook or listener may touch this class: it could deadlock.
 */
final class Startup {
  /** The live allocations that the program reported by address. */
  static final AddressTable<Token> ADDRESSES = new AddressTable<>();

  private static final long STARTED_MILLIS = System.currentTimeMillis();
  private static final AtomicBoolean CONNECTED = new AtomicBoolean();

  static final boolean ENABLED = isWanted() && start();

  private Startup() {}

  private static boolean isWanted() {
    try {
      return !"false".equalsIgnoreCase(System.getProperty("memtrace.enabled"));
    } catch (SecurityException unreadable) {
      return true;
    }
  }

  private static boolean start() {
    Preload.own("guard", "Losses AddressTable$Entry StackMargin");
    Preload.own("ledger", "Account Account$Claim Kind Labels Limit SpaceSlot Stripe$Padded");
    Preload.own("journal", "Journal Journal$Span SequencedLedger");
    Preload.own(
        "context",
        "Block BorrowedFrame CapturedContext EnteredFrame ObservationFrame Observer PathListener ThreadContext"
            + " ThreadContext$Padded ThreadContext$Top Token Token$Observed");
    Preload.own("sites", "Sample Stack");
    Preload.own("bridge", "Misuse SpaceKey TrafficCounters TrafficCounters$Counters");
    // A thread that has reported has a thread-local, and so needs this as it ends.
    Preload.classes(Thread.class, "jdk.internal.misc", "TerminatingThreadLocal");
    if (!Tracker.connectsLater) {
      connect();
    }
    return true;
  }

  static void connect() {
    try {
      if (!CONNECTED.getAndSet(true)) {
        RecorderConnection.open(SequencedLedger.SHARED, STARTED_MILLIS);
      }
    } catch (LinkageError noJfr) {
      // Without jdk.jfr, Traffic works and nothing is recorded.
    } catch (RuntimeException | VirtualMachineError refused) {
      Misuse.log("cannot connect to Flight Recorder, so nothing is recorded: " + refused);
    }
  }
}
