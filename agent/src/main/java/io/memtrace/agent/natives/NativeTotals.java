package io.memtrace.agent.natives;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.agent.walks.NativeStacks;
import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.journal.TotalsSource;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.SpaceState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves what the C library has counted into the ledger. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
final class NativeTotals implements TotalsSource {
  private final List<SpaceState> spaces;
  private final LibraryAccounts libraries;
  private final NativeChanges changes = new NativeChanges(NativeTracker.changes());
  private final PathAccounts paths;
  private final @Nullable NativeSites sites;
  private final long[] liveBytes = new long[NativeTracker.SPACES];
  private int rows;
  private long failures;
  private long lostCalls;

  /** The spaces are in the order of their numbers in {@link NativeTracker}. */
  NativeTotals(List<SpaceState> spaces, @Nullable NativeStacks stacks) {
    this.spaces = spaces;
    this.libraries = new LibraryAccounts(SHARED.ledger(), spaces);
    this.paths = new PathAccounts(SHARED.ledger(), spaces);
    this.sites = stacks == null ? null : new NativeSites(stacks, paths, libraries);
  }

  /** A native method's first call looks it up, and that waits while any library is loading. */
  void link() {
    isUrgent();
    update(true);
    NativeTracker.libraryName(1);
    NativeTracker.fileMappingBelow(0);
    NativeTracker.mallocUsage();
  }

  /** It is if a request has failed, or a space has grown by an eighth and by 16 MiB. */
  @Override
  public boolean isUrgent() {
    for (int space = 0; space < NativeTracker.SPACES; space++) {
      if (TotalsSource.isSteep(liveBytes[space], NativeTracker.liveBytes(space))) {
        return true;
      }
    }
    return NativeTracker.failures() != failures;
  }

  @Override
  public boolean update(boolean whole) {
    NativeTracker.checkPatches();
    failures = NativeTracker.failures();
    rows = NativeTracker.collect();
    if (sites != null) {
      sites.collect();
    }
    boolean failed = false;
    for (int row = 0; row < rows; row++) {
      if (changes.hasFigures(row)) {
        moveFigures(row);
      }
      failed |= changes.failures(row) > 0;
    }
    if (sites != null) {
      sites.moveCollected();
    }
    libraries.readResident(whole);
    for (int space = 0; space < spaces.size(); space++) {
      SpaceState state = spaces.get(space);
      state.set(state.faults() | NativeTracker.faults(space), NativeTracker.missedFrees(space));
    }
    long lost = NativeTracker.lostCalls();
    if (lost != lostCalls) {
      Losses.count += lost - lostCalls;
      lostCalls = lost;
    }
    return failed;
  }

  @Override
  public void reportFailures(boolean withEvents) {
    for (int row = 0; row < rows; row++) {
      long count = changes.failures(row);
      if (count > 0) {
        Account account = paths.of(changes, row);
        account.add(new Account.Balance(0, 0, 0, 0, 0, 0, 0, withEvents ? count - 1 : count, 0));
        changes.clearFailures(row);
        long number = withEvents ? account.fail(null, SHARED) : EventSequence.UNRECORDED;
        if (number != EventSequence.UNRECORDED) {
          SHARED.journal().allocationFailed(number, account, 0, changes.lastFailedBytes(row));
        }
      }
    }
  }

  /** All that can meet a full heap comes before the first change. */
  private void moveFigures(int row) {
    int space = changes.space(row);
    Account.Balance figures = changes.figures(row);
    Account account = paths.of(changes, row);
    libraries.of(space, changes.library(row)).add(figures.liveBytes());
    account.add(figures);
    liveBytes[space] += figures.liveBytes();
    changes.clearFigures(row);
  }
}
