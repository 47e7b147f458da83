package io.memtrace.analyzer.jfr;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Copies of the parts of a chunk that one thread reads. An array is twice as fast to decode from as
 * a mapped file, and takes the JIT far less time.
 */
final class Pages {
  static final int SIZE = 4096;

  /** How many bytes of the next page follow each one. Past the chunk's end they are zeros. */
  private static final int OVERLAP = 192;

  private final ByteBuffer chunk;
  private final byte[][] slots;
  private final int[] starts;

  /** {@code count} is a power of two. */
  Pages(ByteBuffer chunk, int count) {
    this.chunk = chunk;
    slots = new byte[count][];
    starts = new int[count];
    Arrays.fill(starts, -1);
  }

  /** Reads a run of integers from a page, and returns the position after them. */
  static int readLongs(byte[] page, int position, long[] into, int from, int count) {
    int at = position;
    for (int index = from; index != from + count; index++) {
      long value = page[at++];
      // A byte that is not the last is negative, and so makes the value negative. With fixed
      // bounds and the test inside, the JIT unrolls the loop.
      for (int shift = 7; shift <= 56; shift += 7) {
        if (value >= 0) {
          break;
        }
        value = (value & ~(-1L << shift)) | (long) page[at++] << shift;
      }
      into[index] = value;
    }
    return at;
  }

  /** The page that starts at a multiple of {@link #SIZE}. It is valid until the next call. */
  byte[] at(int start) {
    int slot = start / SIZE & (starts.length - 1);
    if (starts[slot] != start) {
      load(slot, start);
    }
    return slots[slot];
  }

  private void load(int slot, int start) {
    if (starts[slot] < 0) {
      slots[slot] = new byte[SIZE + OVERLAP];
    }
    byte[] page = slots[slot];
    int length = Math.min(page.length, chunk.limit() - start);
    chunk.get(start, page, 0, length);
    Arrays.fill(page, length, page.length, (byte) 0);
    starts[slot] = start;
  }
}
