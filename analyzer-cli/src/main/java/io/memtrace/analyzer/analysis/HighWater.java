package io.memtrace.analyzer.analysis;

import java.util.Arrays;

/**
 * Answers "how high was a space's total since this block began" without visiting the open blocks on
 * each change.
 *
 * <p>It keeps the totals from just before each fall, with the count of blocks begun by then. A
 * total that a later one exceeds can be nobody's answer, so they form a falling staircase.
 */
final class HighWater {
  private long[] blocksBegun = new long[16];
  private long[] totals = new long[16];
  private int size;

  void beforeFall(long total, long begun) {
    while (size > 0 && totals[size - 1] <= total) {
      size--;
    }
    if (size > 0 && blocksBegun[size - 1] == begun) {
      return;
    }
    if (size == totals.length) {
      totals = Arrays.copyOf(totals, 2 * size);
      blocksBegun = Arrays.copyOf(blocksBegun, 2 * size);
    }
    blocksBegun[size] = begun;
    totals[size++] = total;
  }

  /** The highest total since the block with this serial, counted from 1, began. */
  long since(long serial, long totalNow) {
    int step = firstStepOf(serial);
    return step < size ? Math.max(totals[step], totalNow) : totalNow;
  }

  int size() {
    return size;
  }

  /** Drops the steps that are no open block's answer. The serials rise. */
  void keepFor(long[] openSerials) {
    int kept = 0;
    int step = 0;
    for (long serial : openSerials) {
      while (step < size && blocksBegun[step] < serial) {
        step++;
      }
      if (step < size && (kept == 0 || blocksBegun[kept - 1] != blocksBegun[step])) {
        blocksBegun[kept] = blocksBegun[step];
        totals[kept++] = totals[step];
      }
    }
    size = kept;
  }

  private int firstStepOf(long serial) {
    if (size == 0 || blocksBegun[size - 1] < serial) {
      return size;
    }
    if (size == 1 || blocksBegun[size - 2] < serial) {
      return size - 1;
    }
    int found = Arrays.binarySearch(blocksBegun, 0, size, serial);
    return found >= 0 ? found : -found - 1;
  }
}
