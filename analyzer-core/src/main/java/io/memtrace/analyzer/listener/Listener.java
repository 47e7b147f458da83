package io.memtrace.analyzer.listener;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.result.Block;
import java.util.List;
import java.util.Set;

/**
 * Follows the analysis, within its window and in order. It is called after each change, so {@link
 * LiveSpace#live} is up to date. An {@code owner} is the path that allocated or, with stacks, the
 * frame below it; {@code where} is always the path that was current.
 */
public interface Listener {
  /** What it needs looked up for each event. */
  default Set<Detail> details() {
    return Set.of();
  }

  /** The window opens, with what was held then. */
  default void started(long time, List<HeldBytes> held) {}

  /** The event's number is the block's id. */
  default void blockBegan(Event event) {}

  /** Needs {@link Detail#BLOCKS}. Also for those that began before the window, or outlast it. */
  default void blockEnded(Block block) {}

  /** The event is an allocation or a free. */
  default void changed(Event event, ScopePath where, ScopePath owner, LiveSpace space) {}

  default void copied(Event event, ScopePath where, Direction direction) {}

  /** A request failed. Nothing has been freed since. */
  default void allocationFailed(long time, LiveSpace space) {}

  /** A device was read as a block ended. */
  default void deviceRead(Gauge usage) {}

  /**
   * A balance changed what a path holds, by a signed amount. That is how a light recording moves,
   * and how a full one recovers from a loss.
   */
  default void corrected(long time, ScopePath owner, LiveSpace space, long bytes, long count) {}

  /** A checkpoint's last balance is in, so its corrections now add up to a true state. */
  default void balanced(long time) {}

  /**
   * A checkpoint is complete, which is the only way in which totals-only spaces move. The two
   * methods above say nothing of them.
   *
   * @param spaces all that are tracked, whether they have changed or not
   * @param changes by how much each path's holding has changed, which may be less than zero
   */
  default void totalsBalanced(
      long time, List<? extends LiveSpace> spaces, List<HeldBytes> changes) {}

  /** Follows {@link #started}, with what the ledger's sites held of that. */
  default void sitesStarted(List<HeldAtSite> held) {}

  /**
   * A checkpoint of any kind is complete, and the paths have their balances. The changes are the
   * ledger's own, so a path's sites may add up to more than it holds. They leave out what events
   * with call stacks have told.
   */
  default void sitesBalanced(long time, List<HeldAtSite> changes) {}

  /** The window closes. */
  default void finished(long time) {}
}
