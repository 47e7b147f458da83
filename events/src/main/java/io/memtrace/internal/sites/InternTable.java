package io.memtrace.internal.sites;

import org.jspecify.annotations.Nullable;

/**
 * Finds the one entry that equals a probe. Finding takes no lock. Adding needs its owner's, and an
 * error leaves the table as it was.
 */
final class InternTable<T> {
  /** At most half full, so that every search meets an empty slot. */
  private volatile @Nullable Object[] slots = new Object[64];

  private int size;

  int size() {
    return size;
  }

  @SuppressWarnings("unchecked") // Only add() stores.
  @Nullable T find(T probe) {
    @Nullable Object[] current = slots;
    // Another thread may just have filled the empty slot that the search ended at.
    Object found = current[indexOf(current, probe)];
    return probe.equals(found) ? (T) found : null;
  }

  void add(T entry) {
    @Nullable Object[] room = slots;
    if (2 * size >= room.length) {
      room = new Object[2 * room.length];
      for (Object old : slots) {
        if (old != null) {
          room[indexOf(room, old)] = old;
        }
      }
    }
    room[indexOf(room, entry)] = entry;
    size++;
    slots = room;
  }

  private static int indexOf(@Nullable Object[] slots, Object entry) {
    for (int index = (entry.hashCode() * 0x9E3779B9) >>> 12; ; index++) {
      index &= slots.length - 1;
      Object other = slots[index];
      if (other == null || other.equals(entry)) {
        return index;
      }
    }
  }
}
