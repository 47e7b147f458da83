package io.memtrace.analyzer.leaks;

import com.carrotsearch.hppc.LongArrayList;
import java.util.ArrayList;
import java.util.List;

/**
 * For each moment, the least that was held from then until now: what was never given back. It can
 * only rise with time, so it is a staircase. Close steps are merged to keep it small.
 */
final class Floor {
  private static final int MOST_STEPS = 128;
  private static final int WIDTH = 3;

  /** The floor has been at least {@code level} since a moment, given on both clocks. */
  record Step(long level, long busy, long time) {}

  private final LongArrayList steps = new LongArrayList(WIDTH);
  private int size;
  private long base;

  /** The longest busy time for which a rise lasted and was then given back. */
  long longestLoan;

  private long highest;

  /** The most by which what is held ever lay below an earlier level. */
  long deepestFall;

  Floor(long initial) {
    base = initial;
    highest = initial;
  }

  /** What is held has changed to {@code level}. */
  void move(long level, BusyClock clock) {
    highest = Math.max(highest, level);
    deepestFall = Math.max(deepestFall, highest - level);
    if (level > top(size)) {
      if (size == MOST_STEPS) {
        merge();
      }
      steps.elementsCount = size * WIDTH;
      steps.add(level, clock.busy());
      steps.add(clock.time());
      size++;
      return;
    }
    while (size > 0 && top(size) > level) {
      longestLoan = Math.max(longestLoan, clock.busy() - since(size - 1));
      if (top(size - 1) < level) {
        steps.set((size - 1) * WIDTH, level);
      } else {
        size--;
      }
    }
    base = Math.min(base, level);
  }

  /** The steps up to a busy time, oldest first. */
  List<Step> stepsUntil(long busy) {
    List<Step> found = new ArrayList<>();
    for (int i = 0; i < size && since(i) <= busy; i++) {
      found.add(new Step(steps.get(i * WIDTH), since(i), steps.get(i * WIDTH + 2)));
    }
    return found;
  }

  long levelAt(long busy) {
    return top(stepsUntil(busy).size());
  }

  /** The level after so many steps. */
  private long top(int count) {
    return count == 0 ? base : steps.get((count - 1) * WIDTH);
  }

  private long since(int step) {
    return steps.get(step * WIDTH + 1);
  }

  /** Keeps the last step of each short stretch, so every step that is left is a true one. */
  private void merge() {
    // A power of two: later stretches then hold whole earlier ones, and no gap widens by drift.
    long stretch = Long.highestOneBit(since(size - 1) / (MOST_STEPS / 3) + 1);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (i == size - 1 || since(i) / stretch != since(i + 1) / stretch) {
        System.arraycopy(steps.buffer, i * WIDTH, steps.buffer, kept++ * WIDTH, WIDTH);
      }
    }
    size = kept;
  }
}
