package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.result.ProcessFigures.Reach;
import io.memtrace.analyzer.result.SpaceFigures;

/** Tells from the checkpoint that opens a recording how much went before it. */
final class Opening {
  /**
   * The agent starts before JFR does, and the JDK's own libraries allocate in between. So a
   * recording that starts with the JVM has missed some of that: about 5 MiB, as zlib unpacks
   * classes, and nearly all of it is freed again.
   */
  private static final long START_UP_BYTES = 32 << 20;

  private Opening() {}

  /** The tree has that checkpoint's balances, and the ledger was not empty. */
  static Reach reachOf(ReplayTree tree) {
    if (tree.spaces.isEmpty()
        || tree.spaces.stream().anyMatch(space -> !space.info.totalsOnly())
        || tree.paths.stream()
            .anyMatch(path -> path.expectedCalls > 0 || path.expectedCopies != null)) {
      return Reach.LATER;
    }
    long allocated =
        tree.spaces.stream()
            .flatMap(space -> space.counters.stream())
            .mapToLong(counters -> counters.expected == null ? 0 : counters.expected.allocatedBytes)
            .sum();
    long live = tree.spaces.stream().mapToLong(ReplaySpace::live).sum();
    return allocated < START_UP_BYTES && live < SpaceFigures.MINOR_BYTES
        ? Reach.START
        : Reach.FIRST_REPORT;
  }
}
