package io.memtrace.internal.jfr;

import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.journal.Journal;
import io.memtrace.internal.journal.SequencedLedger;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Named;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.Row;

/**
 * Writes the ledger into the recording. The application keeps running meanwhile, so each balance
 * holds at its own number. A row that is not listed was made after the checkpoint's number.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
final class Checkpoints {
  static final int FORMAT_VERSION = 1;

  /** A light recording gets this many balances in a period, on average, and no more. */
  private static final int BALANCES_PER_PERIOD = 2048;

  private final SequencedLedger sequenced;
  private final Journal journal;
  private final Identity identity;
  private final BlockReadings readings;
  private int periodsToSkip;
  private boolean wasFull;
  private long previous;
  private int namesListed;
  private long lossesWritten;

  Checkpoints(
      SequencedLedger sequenced, Journal journal, Identity identity, BlockReadings readings) {
    this.sequenced = sequenced;
    this.journal = journal;
    this.identity = identity;
    this.readings = readings;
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
        periodsToSkip = write(false, false) / BALANCES_PER_PERIOD;
      } else if (!wasFull) {
        write(true, false);
      }
    }
  }

  /** Tells of new losses soon, since a JVM that is killed writes no closing checkpoint. */
  synchronized void writeLosses() {
    if (Losses.count != lossesWritten && periodsToSkip == 0 && new CheckpointEvent().isEnabled()) {
      periodsToSkip = write(isFull(), false) / BALANCES_PER_PERIOD;
    }
  }

  private synchronized void writeWhole(boolean closing) {
    if (new CheckpointEvent().isEnabled()) {
      write(true, closing);
      readings.sample(identity);
    }
  }

  /** A checkpoint that breaks off leaves holes in the numbers, which are no fault of JFR's. */
  private int write(boolean whole, boolean closing) {
    try {
      return writeAll(whole, closing);
    } catch (VirtualMachineError noRoom) {
      Losses.count++;
      throw noRoom;
    }
  }

  private int writeAll(boolean whole, boolean closing) {
    // Asked first: what is left out of the balances must come from events that were on by then.
    wasFull = whole && isFull();
    CheckpointEvent event = new CheckpointEvent();
    event.number = sequenced.take();
    event.previous = previous;
    previous = event.number;
    Ledger.Contents contents = sequenced.ledger().contents(whole);
    event.formatVersion = FORMAT_VERSION;
    event.ledger = identity.ledger();
    event.pid = identity.pid();
    event.ledgerStart = identity.startedMillis();
    event.full = wasFull;
    event.closing = closing;
    event.whole = whole;
    event.balances = contents.rows().size();
    lossesWritten = Losses.count;
    event.lostReports = lossesWritten;
    event.commit();

    for (Named named : contents.names().subList(whole ? 0 : namesListed, contents.names().size())) {
      journal.name(named);
    }
    namesListed = contents.names().size();
    for (Row row : contents.rows()) {
      if (row instanceof Account account) {
        write(event.number, account);
      } else {
        write(event.number, (PathNode) row);
      }
    }
    return event.balances;
  }

  private void write(long checkpoint, Account account) {
    Account.Balance balance = account.balance(sequenced);
    BalanceEvent event = new BalanceEvent();
    event.number = balance.number();
    event.checkpoint = checkpoint;
    event.path = account.path().id();
    event.space = account.space().id();
    event.liveCount = balance.liveCount();
    event.liveBytes = balance.liveBytes();
    event.allocations = balance.allocations();
    event.allocatedBytes = balance.allocatedBytes();
    event.frees = balance.frees();
    event.freedBytes = balance.freedBytes();
    event.failedAllocations = balance.failedAllocations();
    event.failedFrees = balance.failedFrees();
    event.commit();
  }

  private void write(long checkpoint, PathNode path) {
    PathNode.Balance balance = path.balance(sequenced);
    long[] copies = balance.copies();
    PathBalanceEvent event = new PathBalanceEvent();
    event.number = balance.number();
    event.checkpoint = checkpoint;
    event.path = path.id();
    event.calls = balance.calls();
    event.hostToHostCalls = copies[0];
    event.hostToHostBytes = copies[1];
    event.hostToDeviceCalls = copies[2];
    event.hostToDeviceBytes = copies[3];
    event.deviceToHostCalls = copies[4];
    event.deviceToHostBytes = copies[5];
    event.deviceToDeviceCalls = copies[6];
    event.deviceToDeviceBytes = copies[7];
    event.unknownCalls = copies[8];
    event.unknownBytes = copies[9];
    event.commit();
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
