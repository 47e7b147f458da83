package io.memtrace.system.harm;

/** Takes all of the heap, and gives it back. */
final class FullHeap {
  private static Object[] taken;

  private FullHeap() {}

  static void fill() {
    for (int length = 1 << 16; length > 1; length /= 16) {
      take(length);
    }
    topUp();
  }

  /** Takes what has become free since, down to the last bytes. */
  static void topUp() {
    take(1);
  }

  static void release() {
    taken = null;
  }

  private static void take(int length) {
    try {
      while (true) {
        Object[] piece = new Object[length];
        piece[0] = taken;
        taken = piece;
      }
    } catch (OutOfMemoryError full) {
      // No piece of this length fits any more.
    }
  }
}
