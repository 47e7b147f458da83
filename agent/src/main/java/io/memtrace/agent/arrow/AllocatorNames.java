package io.memtrace.agent.arrow;

import io.memtrace.internal.guard.SpinLock;
import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.sites.Stack;
import org.jspecify.annotations.Nullable;

/**
 * Turns allocators' names into places for {@code last_seen}. Many programs name an allocator after
 * each query, so only the first names are taken, which leaves room in the ledger for the sites.
 */
final class AllocatorNames {
  static final int MOST = 256;

  private final SpinLock adding = new SpinLock();

  /** The names' hashes, at most half full. A name that shares one is let through. */
  private final int[] taken = new int[2 * MOST];

  private int count;

  /** Null for a name past the limit. */
  @Nullable Stack placeOf(String name) {
    return admits(name.hashCode() == 0 ? 1 : name.hashCode())
        ? Sites.STACKS.of("(allocator ".concat(name).concat(")"))
        : null;
  }

  private boolean admits(int hash) {
    adding.lock();
    try {
      int slot = hash & (taken.length - 1);
      while (taken[slot] != 0 && taken[slot] != hash) {
        slot = (slot + 1) & (taken.length - 1);
      }
      if (taken[slot] == 0 && count < MOST) {
        taken[slot] = hash;
        count++;
      }
      return taken[slot] == hash;
    } finally {
      adding.locked = 0;
    }
  }
}
