package io.memtrace.internal.jfr;

import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.LibraryAccount;
import io.memtrace.internal.ledger.Named;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.Row;
import io.memtrace.internal.ledger.SpaceState;
import io.memtrace.internal.sites.SiteAccount;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one checkpoint, each as the event of its kind. */
record Balances(long checkpoint, EventSequence sequence) {
  void writeRow(Row row) {
    if (row instanceof Account account) {
      write(account);
    } else if (row instanceof PathNode path) {
      write(path);
    } else if (row instanceof SiteAccount site) {
      write(site);
    } else if (row instanceof LibraryAccount library) {
      write(library);
    } else {
      write((SpaceState) row);
    }
  }

  private void write(Account account) {
    Account.Balance balance = account.balance(sequence);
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

  private void write(PathNode path) {
    PathNode.Balance balance = path.balance(sequence);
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

  private void write(SiteAccount site) {
    SiteAccount.Balance balance = site.balance(sequence);
    SiteBalanceEvent event = new SiteBalanceEvent();
    event.number = balance.number();
    event.checkpoint = checkpoint;
    event.path = site.account().path().id();
    event.space = site.account().space().id();
    event.stack = site.stack().id();
    event.library = idOf(site.library());
    event.lastSeen = idOf(site.lastSeen());
    event.liveCount = balance.liveCount();
    event.liveBytes = balance.liveBytes();
    event.allocations = balance.allocations();
    event.allocatedBytes = balance.allocatedBytes();
    event.estimated = balance.estimated();
    event.commit();
  }

  private static int idOf(@Nullable Named named) {
    return named == null ? 0 : named.id();
  }

  private void write(LibraryAccount account) {
    LibraryBalanceEvent event = new LibraryBalanceEvent();
    event.number = account.written(sequence);
    event.checkpoint = checkpoint;
    event.space = account.space().id();
    event.library = account.library().id();
    event.liveBytes = account.liveBytes();
    event.residentBytes = account.residentBytes();
    event.commit();
  }

  private void write(SpaceState state) {
    SpaceBalanceEvent event = new SpaceBalanceEvent();
    event.number = state.written(sequence);
    event.checkpoint = checkpoint;
    event.space = state.space().id();
    event.faults = state.faults();
    event.missedFrees = state.missedFrees();
    event.residentBytes = state.residentBytes();
    event.commit();
  }
}
