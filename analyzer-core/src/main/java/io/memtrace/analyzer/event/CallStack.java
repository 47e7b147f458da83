package io.memtrace.analyzer.event;

import java.util.List;

/** The methods on a stack, outermost first, without memtrace's own. Equal stacks are one object. */
public final class CallStack {
  private final List<String> frames;

  public CallStack(List<String> frames) {
    this.frames = frames;
  }

  /** Each as {@code package.Class.method}. */
  public List<String> frames() {
    return frames;
  }
}
