package io.memtrace.agent.jmx;

import java.util.List;
import java.util.Map;

/** {@code io.memtrace:type=Ledger}. Its attributes' names and items are kept in every release. */
public interface LedgerMXBean {
  /**
   * What one site holds on one path.
   *
   * @param path its labels, joined with slashes
   * @param site empty for memory without one
   */
  record Holder(
      String space, String path, String site, long liveBytes, long liveCount, boolean estimated) {}

  List<String> getCoveredSpaces();

  /** By space, as are the next two. */
  Map<String, Long> getLiveBytes();

  Map<String, Long> getAllocatedBytes();

  Map<String, Long> getFailedAllocations();

  /** The 20 largest of each space. */
  List<Holder> getHolders();
}
