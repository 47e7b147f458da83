package io.memtrace.internal.journal;

/**
 * Counts calls outside the ledger, for totals-only spaces. The ledger catches up before each
 * checkpoint. Whoever updates it holds the monitor of the {@link SequencedLedger}.
 */
public interface TotalsSource {
  /** Whether a space has grown by an eighth and by 16 MiB, which makes a checkpoint urgent. */
  static boolean isSteep(long bytesBefore, long bytesNow) {
    return bytesNow - bytesBefore >= Math.max(bytesBefore / 8, 16 << 20);
  }

  /** Whether a checkpoint should not wait for its turn. It is asked often, and must be quick. */
  boolean isUrgent();

  /**
   * Moves all changes but failed requests into the ledger.
   *
   * @param whole whether it is for a whole checkpoint, which is worth a costlier reading
   * @return whether requests have failed, which {@link #reportFailures} must then be asked for
   */
  boolean update(boolean whole);

  /** Moves the failed requests into the ledger, with an event for each path's latest if asked. */
  void reportFailures(boolean withEvents);
}
