package io.memtrace.analyzer.profiler;

import com.carrotsearch.hppc.LongLongHashMap;

/**
 * The number and size of the allocation at each address. A leak leaves millions, so most take one
 * long.
 */
final class LiveBlocks {
  private static final int SIZE_BITS = 24;
  private static final long LARGE = (1L << SIZE_BITS) - 1;

  private final LongLongHashMap packed = new LongLongHashMap();
  private final LongLongHashMap largeSizes = new LongLongHashMap();

  /** These two are those of the block that was last removed. */
  long number;

  long size;

  /** The number is above 0. */
  void add(long address, long number, long size) {
    packed.put(address, number << SIZE_BITS | Math.min(size, LARGE));
    if (size >= LARGE) {
      largeSizes.put(address, size);
    }
  }

  /** Returns whether a block was there. */
  boolean remove(long address) {
    long entry = packed.remove(address);
    number = entry >>> SIZE_BITS;
    size = (entry & LARGE) == LARGE ? largeSizes.remove(address) : entry & LARGE;
    return entry != 0;
  }
}
