package io.memtrace.spark;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** Splits work into the batches that become Spark's tasks. */
final class Batches {
  /** These bound what a retry repeats, and let a cluster that grows find work. */
  private static final long BYTES_EACH = 256 << 20;

  private static final int ITEMS_EACH = 100;

  private Batches() {}

  /** Deals out the items, largest first, to at least so many batches, of which none is empty. */
  static <T> List<List<T>> of(Collection<T> items, ToLongFunction<T> bytes, int least) {
    long bySize = items.stream().mapToLong(bytes).sum() / BYTES_EACH;
    long count = Math.max(least, Math.max(bySize, items.size() / ITEMS_EACH));
    List<T> sorted = items.stream().sorted(Comparator.comparingLong(bytes).reversed()).toList();
    List<List<T>> batches = new ArrayList<>();
    for (int i = 0; i < sorted.size(); i++) {
      if (i < count) {
        batches.add(new ArrayList<>());
      }
      batches.get((int) (i % count)).add(sorted.get(i));
    }
    return batches;
  }
}
