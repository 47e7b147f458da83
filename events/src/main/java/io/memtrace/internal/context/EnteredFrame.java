package io.memtrace.internal.context;

import org.jspecify.annotations.Nullable;

/** A thread's work in a block that began elsewhere: an entry, or a wrapped task. */
final class EnteredFrame extends Frame {
  private final @Nullable Block block;

  /** A task ends all that it left open, and gives the thread its earlier observation back. */
  final boolean task;

  final @Nullable ObservationFrame earlier;

  EnteredFrame(
      ThreadContext owner,
      @Nullable Block block,
      boolean task,
      @Nullable ObservationFrame earlier) {
    super(owner);
    this.block = block;
    this.task = task;
    this.earlier = earlier;
  }

  @Override
  public void close(ThreadContext caller) {
    if (caller != owner) {
      caller.misuse = "a Scope.Entry was closed on another thread than the one that entered";
    } else if (task) {
      caller.unwindThrough(this);
    } else {
      caller.remove(this);
    }
    closed = 1;
  }

  @Override
  @Nullable Block block() {
    return block;
  }
}
