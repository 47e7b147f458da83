package io.memtrace.internal.jfr;

import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.journal.Journal;
import io.memtrace.internal.journal.SequencedLedger;
import io.memtrace.internal.journal.TotalsSource;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Ledger.Listing;
import io.memtrace.internal.ledger.Named;
import io.memtrace.internal.ledger.Row;

/**
 * Writes the ledger into the recording. The application keeps running meanwhile, so each balance
 * holds at its own number. A row that is not listed was made after the checkpoint's number.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
final class Checkpoints {
  private static final int FORMAT_VERSION = 1;

  /**
   * A reader of version 1 would take the balances of totals-only spaces and sites for lost events.
   */
  private static final int FORMAT_VERSION_WITH_TOTALS = 2;

  /** A little under a second, since the hook that asks is never quite on time. */
  private static final long TOTALS_PERIOD_NANOS = 960_000_000;

  /** A light recording gets this many balances in a period, on average, and no more. */
  private static final int BALANCES_PER_PERIOD = 2048;

  private final SequencedLedger sequenced;
  private final Journal journal;
  private final Identity identity;
  private final BlockReadings readings;
  private final Growth growth;
  private int periodsToSkip;
  private boolean wasFull;
  private long previous;
  private int namesListed;
  private long lossesWritten;
  private long totalsDue = System.nanoTime();
  private long urgentAllowed = totalsDue;

  Checkpoints(
      SequencedLedger sequenced, Journal journal, Identity identity, BlockReadings readings) {
    this.sequenced = sequenced;
    this.journal = journal;
    this.identity = identity;
    this.readings = readings;
    this.growth = new Growth(sequenced.ledger());
  }

  /** Writes every name and balance, as a chunk begins. */
  void writeOpening() {
    writeWhole(false);
  }

  /** Writes every name and balance, as a chunk ends. */
  void writeClosing() {
    writeWhole(true);
  }

  /**
   * Writes the balances that have changed, if the per-call events do not tell. Once those are
   * turned on again, one whole checkpoint gives them a true state to go on from.
   */
  synchronized void writeChanges() {
    if (periodsToSkip > 0) {
      periodsToSkip--;
    } else if (new CheckpointEvent().isEnabled()) {
      if (!isFull()) {
        periodsToSkip = write(Listing.CHANGED, false) / BALANCES_PER_PERIOD;
      } else if (!wasFull) {
        write(Listing.WHOLE, false);
      }
    }
  }

  /**
   * Writes what changed in the totals-only spaces, and in a full recording the sites too: each
   * second, or sooner if that is urgent. A long list delays an urgent one, so that those add at
   * most a period's balances each second.
   */
  synchronized void writeTotals() {
    TotalsSource totals = sequenced.totals();
    long now = System.nanoTime();
    boolean mayHurry = now - urgentAllowed >= 0;
    Listing grown = mayHurry ? growth.urgent(now, !isFull()) : null;
    if ((now - totalsDue >= 0 || grown != null || (mayHurry && totals != null && totals.isUrgent()))
        && new CheckpointEvent().isEnabled()) {
      int balances = write(grown == Listing.CHANGED ? grown : changedTotals(), false);
      totalsDue = now + TOTALS_PERIOD_NANOS;
      urgentAllowed = now + TOTALS_PERIOD_NANOS * balances / BALANCES_PER_PERIOD;
    }
  }

  /** Tells of new losses soon, since a JVM that is killed writes no closing checkpoint. */
  synchronized void writeLosses() {
    if (Losses.count != lossesWritten && periodsToSkip == 0 && new CheckpointEvent().isEnabled()) {
      periodsToSkip =
          write(isFull() ? Listing.WHOLE : Listing.CHANGED, false) / BALANCES_PER_PERIOD;
    }
  }

  private synchronized void writeWhole(boolean closing) {
    if (new CheckpointEvent().isEnabled()) {
      write(Listing.WHOLE, closing);
      readings.sample(identity);
    }
  }

  /** A checkpoint that breaks off leaves holes in the numbers, which are no fault of JFR's. */
  private int write(Listing listing, boolean closing) {
    try {
      synchronized (sequenced) {
        updateTotals(listing == Listing.WHOLE, closing);
        return writeAll(listing, closing);
      }
    } catch (VirtualMachineError noRoom) {
      Losses.count++;
      throw noRoom;
    }
  }

  /**
   * A failed request's event follows a checkpoint, which says who held the memory. What failed
   * before a chunk began, maybe long before, is only counted.
   */
  private void updateTotals(boolean whole, boolean closing) {
    TotalsSource totals = sequenced.totals();
    if (totals != null && totals.update(whole)) {
      boolean withEvents = (closing || !whole) && journal.wants(Kind.ALLOCATION_FAILED);
      if (withEvents) {
        writeAll(changedTotals(), false);
      }
      totals.reportFailures(withEvents);
    }
  }

  private int writeAll(Listing listing, boolean closing) {
    boolean whole = listing == Listing.WHOLE;
    boolean totalsOnly = listing.isTotalsOnly();
    boolean extended = sequenced.ledger().hasRowsWithoutEvents();
    if (extended) {
      growth.written(!totalsOnly);
    }
    if (totalsOnly && sequenced.ledger().contents(listing).rows().isEmpty()) {
      return 0;
    }
    // Asked first: what is left out of the balances must come from events that were on by then.
    wasFull = totalsOnly ? wasFull : whole && isFull();
    CheckpointEvent event = new CheckpointEvent();
    event.number = sequenced.take();
    event.previous = previous;
    event.beforeMain = previous == 0 && extended && isBeforeMain();
    event.late = sequenced.isLate();
    previous = event.number;
    Ledger.Contents contents = sequenced.ledger().contents(listing);
    event.formatVersion = extended ? FORMAT_VERSION_WITH_TOTALS : FORMAT_VERSION;
    event.ledger = identity.ledger();
    event.pid = identity.pid();
    event.ledgerStart = identity.startedMillis();
    if (whole && !identity.host().isEmpty()) {
      event.host = identity.host().concat(" #").concat(Long.toString(event.number));
    }
    event.full = wasFull;
    event.closing = closing;
    event.whole = whole;
    event.totalsOnly = totalsOnly;
    event.balances = contents.rows().size();
    lossesWritten = Losses.count;
    event.lostReports = lossesWritten;
    event.commit();

    for (Named named : contents.names().subList(whole ? 0 : namesListed, contents.names().size())) {
      journal.name(named);
    }
    namesListed = contents.names().size();
    Balances balances = new Balances(event.number, sequenced);
    for (Row row : contents.rows()) {
      balances.writeRow(row);
    }
    return event.balances;
  }

  /** Whether an agent or {@code -XX:StartFlightRecording} is starting the recording. */
  private static boolean isBeforeMain() {
    StackTraceElement[] stack = new Throwable().getStackTrace();
    StackTraceElement bottom = stack.length == 0 ? null : stack[stack.length - 1];
    return bottom != null
        && (bottom.getMethodName().equals("loadClassAndCallPremain")
            || (bottom.getClassName().startsWith("jdk.jfr.internal.dcmd.")
                && Thread.currentThread().getName().equals("main")));
  }

  /** In a light recording, an ordinary space's sites wait for its balances, to add up with them. */
  private Listing changedTotals() {
    return isFull() ? Listing.CHANGED_WITHOUT_EVENTS : Listing.CHANGED_TOTALS;
  }

  private boolean isFull() {
    for (Kind kind : Kind.values()) {
      if (!journal.wants(kind)) {
        return false;
      }
    }
    return true;
  }
}
