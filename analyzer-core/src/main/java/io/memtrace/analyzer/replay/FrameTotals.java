package io.memtrace.analyzer.replay;

import com.carrotsearch.hppc.LongArrayList;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.ScopePath;
import java.util.BitSet;

/**
 * What the frames hold in one space, with all below them. There may be a million, so they are kept
 * by their serials. Only the innermost frame of a stack has {@link PathSpaceCounters} too.
 */
final class FrameTotals {
  private final LongArrayList held = new LongArrayList();
  private final LongArrayList peaks = new LongArrayList();
  private final BitSet fromLedger = new BitSet();
  private final BitSet estimated = new BitSet();

  void hold(ScopePath innermost, long bytes) {
    if (innermost.serial() >= held.size()) {
      held.resize(innermost.serial() + 1);
      peaks.resize(held.size());
    }
    for (ScopePath frame = innermost; frame != null && frame.isFrame(); frame = frame.parent()) {
      int serial = frame.serial();
      held.buffer[serial] += bytes;
      peaks.buffer[serial] = Math.max(peaks.buffer[serial], held.buffer[serial]);
    }
  }

  /** One of the ledger's sites ends in this frame. */
  void markSite(ScopePath innermost, boolean isEstimated) {
    for (ScopePath frame = innermost; frame != null && frame.isFrame(); frame = frame.parent()) {
      fromLedger.set(frame.serial());
      estimated.set(frame.serial(), isEstimated || estimated.get(frame.serial()));
    }
  }

  /** The window opens. */
  void restart() {
    System.arraycopy(held.buffer, 0, peaks.buffer, 0, held.size());
  }

  void forgetTotals() {
    held.release();
    peaks.release();
  }

  long peak(int serial) {
    return serial < peaks.size() ? peaks.get(serial) : 0;
  }

  boolean isEstimated(int serial) {
    return estimated.get(serial);
  }

  /** Whether the ledger's sites, which are read only at checkpoints, leave a figure unknown. */
  boolean lacks(int serial, Figure figure) {
    return fromLedger.get(serial)
        && switch (figure) {
          case PEAK, HIGHEST -> true;
          case AT_PEAK -> peak(serial) == 0;
          default -> false;
        };
  }
}
