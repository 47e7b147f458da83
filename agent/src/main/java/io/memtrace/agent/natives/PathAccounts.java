package io.memtrace.agent.natives;

import io.memtrace.internal.context.PathListener;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Named;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.SpaceState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the ledger's accounts by the C library's numbers for spaces and paths. */
final class PathAccounts {
  private final Ledger ledger;
  private final List<SpaceState> spaces;
  private final Map<Integer, PathNode> paths = new HashMap<>();

  PathAccounts(Ledger ledger, List<SpaceState> spaces) {
    this.ledger = ledger;
    this.spaces = spaces;
  }

  Account of(NativeChanges changes, int row) {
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
