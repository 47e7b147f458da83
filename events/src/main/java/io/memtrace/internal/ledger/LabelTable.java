package io.memtrace.internal.ledger;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds paths or spaces by label. It never changes, so reading it takes no lock. */
final class LabelTable {
  static final LabelTable EMPTY = new LabelTable(new Named[1], 0);

  /** At most half full, so that every search meets an empty slot. */
  private final @Nullable Named[] slots;

  final int size;

  private LabelTable(@Nullable Named[] slots, int size) {
    this.slots = slots;
    this.size = size;
  }

  @Nullable Named get(String label) {
    return slots[indexOf(slots, label)];
  }

  <T> List<T> all(Class<T> type) {
    List<T> all = new ArrayList<>();
    for (Named named : slots) {
      if (named != null) {
        all.add(type.cast(named));
      }
    }
    return all;
  }

  /** A copy with one more entry, whose label is new. */
  LabelTable with(Named added) {
    @Nullable Named[] copy = new Named[4 * Integer.highestOneBit(size + 1)];
    for (Named named : slots) {
      if (named != null) {
        copy[indexOf(copy, named.label())] = named;
      }
    }
    copy[indexOf(copy, added.label())] = added;
    return new LabelTable(copy, size + 1);
  }

  /** Labels that end in a counter have consecutive hash codes, which the factor spreads. */
  private static int indexOf(@Nullable Named[] slots, String label) {
    for (int index = (label.hashCode() * 0x9E3779B9) >>> 16; ; index++) {
      index &= slots.length - 1;
      Named named = slots[index];
      if (named == null || named.label().equals(label)) {
        return index;
      }
    }
  }
}
