package io.memtrace.internal.context;

import org.jspecify.annotations.Nullable;

/** Stands for a block that it did not begin, and so does not end. */
final class BorrowedFrame extends Frame {
  static final BorrowedFrame NOTHING = new BorrowedFrame(null);

  private final @Nullable Block block;

  BorrowedFrame(@Nullable Block block) {
    this.block = block;
  }

  @Override
  public void close() {}

  @Override
  @Nullable Block block() {
    return block;
  }

  @Override
  boolean isClosed() {
    return false;
  }
}
