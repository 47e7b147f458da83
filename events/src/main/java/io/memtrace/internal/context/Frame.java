package io.memtrace.internal.context;

import org.jspecify.annotations.Nullable;

/**
 * Something that stands for a block and can be closed. Most lie on a {@link ThreadContext}'s stack.
 */
public abstract sealed class Frame permits Block, EnteredFrame, BorrowedFrame {
  /** The frame under this one on its strand. Only the strand's thread touches it. */
  @Nullable Frame below;

  Frame() {}

  /** Any thread may call it, any number of times. */
  public abstract void close();

  /** The block that is current while this frame is on top; null for none. */
  abstract @Nullable Block block();

  /** A frame that another thread closed stays on its stack until the owner comes across it. */
  abstract boolean isClosed();
}
