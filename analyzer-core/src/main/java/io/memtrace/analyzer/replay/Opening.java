package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.result.ProcessFigures.Reach;

/** Tells from the checkpoint that opens a recording how much went before it. */
final class Opening {
  private Opening() {}

  /**
   * The tree has that checkpoint's balances, and the ledger was not empty. It never is under the
   * agent, which starts before JFR does: the JDK's libraries call {@code malloc} in between.
   */
  static Reach reachOf(ReplayTree tree, boolean beforeMain) {
    if (tree.spaces.isEmpty()
        || tree.spaces.stream().anyMatch(space -> !space.info.totalsOnly())
        || tree.paths.stream()
            .anyMatch(path -> path.expectedCalls > 0 || path.expectedCopies != null)) {
      return Reach.LATER;
    }
    boolean unused =
        tree.spaces.stream()
            .flatMap(space -> space.counters.stream())
            .allMatch(counters -> counters.expected == null || counters.expected.allocations == 0);
    return beforeMain || unused ? Reach.START : Reach.FIRST_REPORT;
  }
}
