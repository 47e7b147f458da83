package io.memtrace.agent.natives;

import io.memtrace.agent.walks.NativeStacks;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.sites.SiteAccount;
import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.sites.Stack;
import java.util.BitSet;

/** Moves what the C library has counted for each stack into the ledger's sites. */
final class NativeSites {
  private final NativeChanges changes = new NativeChanges(NativeTracker.siteChanges());
  private final NativeStacks stacks;
  private final PathAccounts paths;
  private final LibraryAccounts libraries;

  /** The rows whose sites are marked as estimates. */
  private final BitSet marked = new BitSet();

  private int rows;

  NativeSites(NativeStacks stacks, PathAccounts paths, LibraryAccounts libraries) {
    this.stacks = stacks;
    this.paths = paths;
    this.libraries = libraries;
  }

  /** It is quick, so that the sites are of nearly the same moment as the totals. */
  void collect() {
    rows = NativeTracker.collectSites();
  }

  void moveCollected() {
    for (int row = 0; row < rows; row++) {
      if (changes.hasFigures(row) || (changes.isEstimated(row) && !marked.get(row))) {
        move(row);
      }
    }
  }

  /** All that can meet a full heap comes before the change. */
  private void move(int row) {
    Stack stack = stacks.get(changes.stack(row));
    if (stack == null) {
      return;
    }
    Account.Balance figures = changes.figures(row);
    SiteAccount site =
        Sites.account(paths.of(changes, row), stack, libraries.library(changes.library(row)), null);
    if (changes.isEstimated(row)) {
      site.markEstimated();
      marked.set(row);
    }
    site.add(
        figures.liveCount(), figures.liveBytes(), figures.allocations(), figures.allocatedBytes());
    changes.clearFigures(row);
  }
}
