package io.memtrace.agent.natives;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.internal.context.PathListener;
import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.journal.TotalsSource;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Named;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.SpaceState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Moves what the C library has counted into the ledger. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
final class NativeTotals implements TotalsSource {
  private static final long LEAST_URGENT_GROWTH = 16 << 20;

  private final Ledger ledger = SHARED.ledger();
  private final List<SpaceState> spaces;
  private final LibraryAccounts libraries;
  private final NativeChanges changes = new NativeChanges(NativeTracker.changes());
  private final Map<Integer, PathNode> paths = new HashMap<>();
  private final long[] liveBytes = new long[NativeTracker.SPACES];
  private int rows;
  private long failures;
  private long lostCalls;

  /** The spaces are in the order of their numbers in {@link NativeTracker}. */
  NativeTotals(List<SpaceState> spaces) {
    this.spaces = spaces;
    this.libraries = new LibraryAccounts(ledger, spaces);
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
      long growth = NativeTracker.liveBytes(space) - liveBytes[space];
      if (growth >= Math.max(liveBytes[space] / 8, LEAST_URGENT_GROWTH)) {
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
    boolean failed = false;
    for (int row = 0; row < rows; row++) {
      if (changes.hasFigures(row)) {
        moveFigures(row);
      }
      failed |= changes.failures(row) > 0;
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
        Account account = accountOf(row);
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
    Account account = accountOf(row);
    libraries.of(space, changes.library(row)).add(figures.liveBytes());
    account.add(figures);
    liveBytes[space] += figures.liveBytes();
    changes.clearFigures(row);
  }

  private Account accountOf(int row) {
    return ledger.account(path(changes.path(row)), spaces.get(changes.space(row)).space());
  }

  private PathNode path(int id) {
    if (id == PathListener.UNSCOPED) {
      return ledger.unscoped();
    } else if (id == NativeTracker.PATH_OTHER) {
      return ledger.otherPath();
    } else if (!paths.containsKey(id)) {
      for (Named named : ledger.contents(Ledger.Listing.CHANGED_TOTALS).names()) {
        if (named instanceof PathNode path) {
          paths.put(path.id(), path);
        }
      }
    }
    return Objects.requireNonNull(paths.get(id));
  }
}
