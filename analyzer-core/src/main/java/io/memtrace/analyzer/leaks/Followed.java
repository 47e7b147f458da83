package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.ScopePath;
import org.jspecify.annotations.Nullable;

/** What one path or call stack has held in one space. */
final class Followed {
  final ScopePath owner;
  final LiveSpace space;
  final int index;
  final HeldSeries history;

  /** The path together with its stacks, from when the first stack appears. */
  @Nullable HeldSeries withStacks;

  /** For a stack, its path. */
  @Nullable Followed path;

  long firstHeld = Long.MAX_VALUE;
  long oldest = Long.MAX_VALUE;
  long seenLive;
  boolean corrected;

  Followed(ScopePath owner, LiveSpace space, int index, HeldSeries history) {
    this.owner = owner;
    this.space = space;
    this.index = index;
    this.history = history;
  }
}
