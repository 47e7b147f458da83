package io.memtrace.internal.context;

import org.jspecify.annotations.Nullable;

/** Stands for a block, and can be closed. Most frames lie on a {@link ThreadContext}'s stack. */
public abstract sealed class Frame permits Block, EnteredFrame, BorrowedFrame {
  /**
   * Not 0 once it is closed. If another thread closed it, or closing failed and set only this, it
   * stays on its stack until the owner comes across it.
   */
  public volatile int closed;

  /**
   * The thread on whose stack it lies, if any. It is cleared at the end, since a token can keep a
   * block for as long as its memory lives, and must not keep the thread too.
   */
  @Nullable ThreadContext owner;

  /** The frame under this one. Only the owner's thread touches it. */
  @Nullable Frame below;

  Frame(@Nullable ThreadContext owner) {
    this.owner = owner;
  }

  /** The calling thread's context. That is mostly the owner, which is quicker to find. */
  public final ThreadContext caller() {
    ThreadContext known = owner;
    return known != null && known.isCurrent() ? known : ThreadContext.current();
  }

  /** Any thread may close it. */
  public abstract void close(ThreadContext caller);

  /** Ends a block on its own thread, and leaves open what began inside it. */
  public void endAlone(ThreadContext caller, boolean misused) {}

  /** The block that is current while this frame is on top; null for none. */
  abstract @Nullable Block block();
}
