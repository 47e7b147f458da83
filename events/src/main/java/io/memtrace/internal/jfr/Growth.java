package io.memtrace.internal.jfr;

import io.memtrace.internal.journal.TotalsSource;
import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Ledger.Listing;
import io.memtrace.internal.ledger.Limit;
import io.memtrace.internal.ledger.SpaceSlot;
import org.jspecify.annotations.Nullable;

/**
 * Tells when a space in the ledger has grown so much that a checkpoint should not wait for its
 * turn. An ordinary space must pass its highest balance so far, so that a sawtooth does not fill a
 * light recording.
 */
final class Growth {
  /** The looks take at most half a percent of a core, however many accounts there are. */
  private static final int PAUSE_PER_LOOK = 200;

  /** A look that the scheduler interrupted must not put off the next one for long. */
  private static final long LONGEST_PAUSE_NANOS = 200_000_000;

  private final Ledger ledger;

  /** By the id of the space. */
  private final long[] written = new long[Limit.SPACES.most() + 2];

  private long nextLook = System.nanoTime();

  Growth(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Which rows should be written now, or null. */
  @Nullable Listing urgent(long now, boolean ordinarySpacesToo) {
    if (now - nextLook < 0) {
      return null;
    }
    Listing listing = null;
    for (SpaceSlot space : ledger.spaces()) {
      if ((space.isTotalsOnly() ? listing == null : ordinarySpacesToo)
          && TotalsSource.isSteep(written[space.id()], space.roughLiveBytes())) {
        listing = space.isTotalsOnly() ? Listing.CHANGED_TOTALS : Listing.CHANGED;
      }
    }
    nextLook = now + Math.min((System.nanoTime() - now) * PAUSE_PER_LOOK, LONGEST_PAUSE_NANOS);
    return listing;
  }

  void written(boolean ordinarySpacesToo) {
    for (SpaceSlot space : ledger.spaces()) {
      if (space.isTotalsOnly()) {
        written[space.id()] = space.roughLiveBytes();
      } else if (ordinarySpacesToo) {
        written[space.id()] = Math.max(written[space.id()], space.roughLiveBytes());
      }
    }
  }
}
