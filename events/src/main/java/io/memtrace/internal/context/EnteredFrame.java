package io.memtrace.internal.context;

import org.jspecify.annotations.Nullable;

/** A thread's stay in a block that began elsewhere: an entry, or a wrapped task. */
final class EnteredFrame extends Frame {
  private final ThreadContext strand;
  private final @Nullable Block block;
  private volatile boolean closed;

  EnteredFrame(ThreadContext strand, @Nullable Block block) {
    this.strand = strand;
    this.block = block;
  }

  @Override
  public void close() {
    if (!closed) {
      if (strand.isCurrent()) {
        strand.remove(this);
      } else {
        Misuse.log("a Scope.Entry was closed on another thread than the one that entered");
      }
      closed = true;
    }
  }

  @Override
  @Nullable Block block() {
    return block;
  }

  @Override
  boolean isClosed() {
    return closed;
  }
}
