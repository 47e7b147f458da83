package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.scratch.DiskLongs;

/**
 * When each live allocation was made, and for whom. A leak may leave tens of millions, so they wait
 * on disk, in order of their numbers.
 */
final class LiveAllocations implements AutoCloseable {
  private static final int WIDTH = 3;
  private static final long FREED = -1;
  private static final int FEWEST_TO_SWEEP = 256;

  /** Hears of one live allocation. */
  interface Visitor {
    void visit(int holder, long time);
  }

  private final DiskLongs longs = new DiskLongs();
  private long size;
  private long freed;

  void add(long number, long time, int holder) {
    while (longs.size() < (size + 1) * WIDTH) {
      longs.add(0);
    }
    put(size++, number, time, holder);
  }

  /** An allocation that was made before the window is not here, and is ignored. */
  void remove(long number) {
    long row = longs.findRow(number, size, WIDTH);
    if (row >= 0) {
      longs.set(row * WIDTH + 2, FREED);
      if (++freed > size / 2 + FEWEST_TO_SWEEP) {
        sweep();
      }
    }
  }

  /** Oldest first. */
  void forEach(Visitor visitor) {
    sweep();
    for (long i = 0; i < size; i++) {
      visitor.visit((int) longs.get(i * WIDTH + 2), longs.get(i * WIDTH + 1));
    }
  }

  @Override
  public void close() {
    longs.close();
  }

  private void sweep() {
    long kept = 0;
    for (long at = 0; at < size * WIDTH; at += WIDTH) {
      if (longs.get(at + 2) != FREED) {
        put(kept++, longs.get(at), longs.get(at + 1), longs.get(at + 2));
      }
    }
    size = kept;
    freed = 0;
  }

  private void put(long index, long number, long time, long holder) {
    longs.set(index * WIDTH, number);
    longs.set(index * WIDTH + 1, time);
    longs.set(index * WIDTH + 2, holder);
  }
}
