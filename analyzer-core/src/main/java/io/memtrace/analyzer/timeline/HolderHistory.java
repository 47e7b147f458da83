package io.memtrace.analyzer.timeline;

import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.result.FailedAllocation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who held one space, at a bounded number of moments. Every state that is kept is complete and
 * exact; saving room only ever drops whole states.
 *
 * <p>All are kept until there are too many. From then on time is cut into slots, which double in
 * width as needed, and what stays is the highest state of each slot, every state that outlasts a
 * slot, the first, the last, and those in which the listed allocations failed.
 */
final class HolderHistory {
  private static final int WIDEST = 62;

  private final long origin;
  private List<HolderSnapshot> kept = new ArrayList<>();
  private HolderSnapshot current = new HolderSnapshot();
  private @Nullable HolderSnapshot slotHigh;
  private @Nullable HolderSnapshot latestFailure;
  private int level;
  private long entries;

  /** The sum of all changes so far. */
  long total;

  /** Between a checkpoint's first correction and its last, the holdings are no true state. */
  private boolean settled = true;

  HolderHistory(long origin) {
    this.origin = origin;
    current.time = origin;
    current.pinned = true;
  }

  /** In order of time. */
  List<Timeline.State> list() {
    return kept.stream().map(HolderSnapshot::result).toList();
  }

  /** Where the state of the failure with this number is in the list, or -1. */
  int indexOfFailure(long number) {
    for (int i = 0; i < kept.size(); i++) {
      if (kept.get(i).firstFailure <= number && number <= kept.get(i).lastFailure) {
        return i;
      }
    }
    return -1;
  }

  /** Ends the present state, if there is one. Changes follow, and then {@link #enter}. */
  void leave(long time) {
    if (settled) {
      settled = false;
      current.until = time;
      current.live = total;
      if (offer(current)) {
        current = new HolderSnapshot();
      }
    }
  }

  void change(ScopePath owner, long bytes) {
    current.changes.addTo(owner.serial(), bytes);
    total += bytes;
  }

  /** A site's bytes are a part of its path's, so the total stays. */
  void changeSite(int site, long bytes) {
    current.changes.addTo(~site, bytes);
  }

  void sitesRead() {
    current.atCheckpoint = true;
  }

  void enter(long time) {
    settled = true;
    current.atCheckpoint = false;
    current.time = time;
  }

  void failed(long number, long time) {
    if (!settled) {
      enter(time);
    }
    if (current.firstFailure == HolderSnapshot.NO_FAILURE) {
      current.firstFailure = number;
    }
    current.lastFailure = number;
    current.pinned |= number < FailedAllocation.KEPT;
    HolderSnapshot before = latestFailure;
    latestFailure = current;
    if (before != null && before != current) {
      dropUnlessNeeded(before, current);
    }
  }

  void finish(long time) {
    if (!settled) {
      enter(time);
    }
    current.pinned = true;
    leave(time);
  }

  /** Makes room once there are more states, or more changes in them, than given. */
  void limit(int states, long changes) {
    if (kept.size() > states || entries > changes) {
      while (level < WIDEST && (kept.size() > states * 3 / 4 || entries > changes * 3 / 4)) {
        widen();
      }
    }
  }

  /** Returns whether the state is kept. If not, its changes must go to the next one. */
  private boolean offer(HolderSnapshot state) {
    HolderSnapshot rival = slotHigh != null && slot(slotHigh) == slot(state) ? slotHigh : null;
    state.highest = rival == null || state.live > rival.live;
    if (state.highest) {
      slotHigh = state;
      if (rival != null) {
        rival.highest = false;
        dropUnlessNeeded(rival, state);
      }
    }
    if (!isNeeded(state)) {
      return false;
    }
    kept.add(state);
    entries += state.changes.size();
    return true;
  }

  /** {@code coming} follows the last kept state. */
  private void dropUnlessNeeded(HolderSnapshot state, HolderSnapshot coming) {
    if (isNeeded(state)) {
      return;
    }
    int index = kept.lastIndexOf(state);
    kept.remove(index);
    entries -= state.changes.size();
    if (index == kept.size()) {
      coming.absorb(state);
    } else {
      HolderSnapshot next = kept.get(index);
      entries -= next.changes.size();
      next.absorb(state);
      entries += next.changes.size();
    }
  }

  private boolean isNeeded(HolderSnapshot state) {
    return state.highest
        || state.pinned
        || state == latestFailure
        || (state.until - state.time) >> level > 0;
  }

  private long slot(HolderSnapshot state) {
    return (state.time - origin) >> level;
  }

  private void widen() {
    List<HolderSnapshot> old = kept;
    kept = new ArrayList<>();
    slotHigh = null;
    entries = 0;
    level++;
    for (int i = 0; i < old.size(); i++) {
      if (!offer(old.get(i))) {
        (i + 1 < old.size() ? old.get(i + 1) : current).absorb(old.get(i));
      }
    }
  }
}
