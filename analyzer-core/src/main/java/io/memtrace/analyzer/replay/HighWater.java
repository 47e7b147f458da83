package io.memtrace.analyzer.replay;

import com.carrotsearch.hppc.LongArrayList;
import java.util.Arrays;

/**
 * Answers "how high was a space's total since this block began" without visiting the open blocks on
 * each change.
 *
 * <p>It keeps the totals from just before each fall, with the count of blocks begun by then. A
 * total that a later one exceeds can be nobody's answer, so they form a falling staircase. If the
 * total falls from 130 while block 1 is open, and from 80 once block 2 has begun, the steps are 130
 * and 80. The first answers for block 1, and the second for block 2.
 */
final class HighWater {
  private final LongArrayList blocksBegun = new LongArrayList();
  private final LongArrayList totals = new LongArrayList();

  void beforeFall(long total, long begun) {
    int size = size();
    while (size > 0 && totals.buffer[size - 1] <= total) {
      size--;
    }
    cutTo(size);
    if (size == 0 || blocksBegun.buffer[size - 1] != begun) {
      blocksBegun.add(begun);
      totals.add(total);
    }
  }

  /** The highest total since the block with this serial, counted from 1, began. */
  long since(long serial, long totalNow) {
    int step = firstStepOf(serial);
    return step < size() ? Math.max(totals.buffer[step], totalNow) : totalNow;
  }

  int size() {
    return totals.elementsCount;
  }

  /** Drops the steps that are no open block's answer. The serials rise. */
  void keepFor(long[] openSerials) {
    int size = size();
    int kept = 0;
    int step = 0;
    for (long serial : openSerials) {
      while (step < size && blocksBegun.buffer[step] < serial) {
        step++;
      }
      if (step < size && (kept == 0 || blocksBegun.buffer[kept - 1] != blocksBegun.buffer[step])) {
        blocksBegun.set(kept, blocksBegun.buffer[step]);
        totals.set(kept++, totals.buffer[step]);
      }
    }
    cutTo(kept);
  }

  private void cutTo(int size) {
    blocksBegun.elementsCount = size;
    totals.elementsCount = size;
  }

  private int firstStepOf(long serial) {
    int size = size();
    if (size == 0 || blocksBegun.buffer[size - 1] < serial) {
      return size;
    }
    if (size == 1 || blocksBegun.buffer[size - 2] < serial) {
      return size - 1;
    }
    int found = Arrays.binarySearch(blocksBegun.buffer, 0, size, serial);
    return found >= 0 ? found : -found - 1;
  }
}
