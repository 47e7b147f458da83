package io.memtrace.internal.tracking;

import org.jspecify.annotations.Nullable;

/** Stands for a block that it did not begin, and so does not end. */
final class Alias extends Frame {
  static final Alias NOTHING = new Alias(null);

  private final @Nullable Block block;

  Alias(@Nullable Block block) {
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
