package io.memtrace.internal.sites;

import io.memtrace.internal.ledger.Limit;
import io.memtrace.internal.ledger.Named;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A call stack. {@link Stacks} keeps one for each sequence of frames. It holds no class alive. */
public final class Stack implements Named {
  private final int id;

  /** Their ids, innermost first. */
  final char[] frames;

  private final int hash;

  /** Whether the sites past the limit were merged into it. */
  volatile boolean merged;

  Stack(int id, char[] frames) {
    this.id = id;
    this.frames = frames;
    this.hash = Arrays.hashCode(frames);
  }

  @Override
  public int id() {
    return id;
  }

  public int depth() {
    return frames.length;
  }

  /** The frames' ids in base 36, with spaces between. */
  @Override
  public String label() {
    StringBuilder text = new StringBuilder();
    for (char frame : frames) {
      text.append(text.length() == 0 ? "" : " ").append(Integer.toString(frame, 36));
    }
    return text.toString();
  }

  @Override
  public boolean reached(Limit limit) {
    return merged && limit == Limit.SITES;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Stack stack
        && hash == stack.hash
        && Arrays.equals(frames, stack.frames);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
