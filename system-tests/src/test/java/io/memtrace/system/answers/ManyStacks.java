package io.memtrace.system.answers;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Keeps a direct buffer of one byte from each of many call stacks. */
final class ManyStacks {
  static final int STACKS = 100_000;
  private static final int BITS = 17;
  private static final List<ByteBuffer> KEPT = new ArrayList<>();

  private ManyStacks() {}

  public static void main(String[] arguments) {
    for (int i = 0; i < STACKS; i++) {
      zero(i, BITS);
    }
  }

  /** The frames of these two spell a number in binary. */
  private static boolean zero(int number, int bits) {
    if (bits == 0) {
      return KEPT.add(ByteBuffer.allocateDirect(1));
    }
    return number % 2 == 0 ? zero(number / 2, bits - 1) : one(number / 2, bits - 1);
  }

  private static boolean one(int number, int bits) {
    if (bits == 0) {
      return KEPT.add(ByteBuffer.allocateDirect(1));
    }
    return number % 2 == 0 ? zero(number / 2, bits - 1) : one(number / 2, bits - 1);
  }
}
