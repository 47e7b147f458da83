package io.memtrace.internal.context;

/** Stands for a block that it did not begin, and so does not end. */
final class BorrowedFrame extends Frame {
  private final Block block;

  BorrowedFrame(Block block) {
    super(null);
    this.block = block;
  }

  @Override
  public void close(ThreadContext caller) {}

  @Override
  Block block() {
    return block;
  }
}
