package io.memtrace.internal.snapshot;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.guard.Preload;
import io.memtrace.internal.journal.TotalsSource;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.SpaceSlot;
import io.memtrace.internal.ledger.SpaceState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the ledger holds. Taking one changes nothing that a recording gets.
 *
 * @param spaces those that are tracked, by name
 * @param covered the names of the spaces whose calls the agent's hooks report, used or not
 * @param lostReports how many reports could not be counted
 */
public record LedgerSnapshot(List<SpaceSnapshot> spaces, List<String> covered, long lostReports) {
  private static volatile List<String> hooked = List.of();

  // Each is made under a row's lock, where no class may load.
  static {
    Preload.own("ledger", "Account$Balance");
    Preload.own("sites", "SiteAccount$Balance");
  }

  /** Called by the agent with the spaces that it hooks. */
  public static void cover(List<String> spaces) {
    hooked = List.copyOf(spaces);
  }

  public static boolean isHooked(String space) {
    return hooked.contains(space);
  }

  /** The library must have started. */
  public static LedgerSnapshot take() {
    collectTotals();
    List<SpaceSnapshot> spaces = new ArrayList<>();
    Set<String> covered = new TreeSet<>(hooked);
    for (SpaceSlot space : SHARED.ledger().spaces()) {
      SpaceState state = space.state();
      if (state == null || state.isTracked()) {
        spaces.add(SpaceReader.read(space, state == null ? 0 : state.faults()));
      } else {
        covered.remove(space.label());
      }
    }
    spaces.sort(Comparator.comparing(SpaceSnapshot::name));
    return new LedgerSnapshot(spaces, List.copyOf(covered), Losses.count);
  }

  /** A failed request that a recording wants is left to the next checkpoint, for its event. */
  public static void collectTotals() {
    TotalsSource totals = SHARED.totals();
    if (totals != null) {
      ThreadContext thread = ThreadContext.current();
      boolean busy = thread.busy;
      thread.busy = true;
      try {
        synchronized (SHARED) {
          if (totals.update(false) && !SHARED.wants(Kind.ALLOCATION_FAILED)) {
            totals.reportFailures(false);
          }
        }
      } finally {
        thread.busy = busy;
      }
    }
  }
}
