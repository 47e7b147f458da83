package io.memtrace.agent.walks;

import io.memtrace.internal.sites.Stack;
import io.memtrace.internal.sites.StackSource;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stacks of Java's allocations. The C library's walk gives only a number, and a hook must
 * not name frames. So a slower source gives the stack that goes with each number, and that is used
 * again once {@link NativeStacks} has found that the number stands for one stack alone.
 */
public final class QuickWalk implements StackSource {
  private final StackSource slower;

  // Both are by number. A thread that misses a change only takes the slower way once more.
  private final @Nullable Stack[] stacks = new Stack[NativeWalker.OTHER + 1];
  private final boolean[] trusted = new boolean[NativeWalker.OTHER + 1];

  QuickWalk(StackSource slower) {
    this.slower = slower;
  }

  @Override
  public @Nullable Stack walk() {
    int number = NativeWalker.walk();
    Stack stack = trusted[number] ? stacks[number] : null;
    if (stack == null) {
      stack = slower.walk();
      stacks[number] = stack;
    }
    return stack;
  }

  void trust(int number) {
    trusted[number] = true;
  }
}
