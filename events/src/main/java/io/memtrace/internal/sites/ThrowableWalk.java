package io.memtrace.internal.sites;

import org.jspecify.annotations.Nullable;

/** Walks the stack as an exception does, which works on any JVM. */
public final class ThrowableWalk implements StackSource {
  /** It is cloned, since JFR counts each exception that is constructed, and may record it. */
  @SuppressWarnings("serial")
  private static final class Trace extends Throwable implements Cloneable {
    StackTraceElement[] here() {
      try {
        return ((Trace) clone()).fillInStackTrace().getStackTrace();
      } catch (CloneNotSupportedException impossible) {
        throw new AssertionError(impossible);
      }
    }
  }

  private final Stacks stacks;
  private final Trace trace = new Trace();

  /** Fewer than {@link Stacks#DEEPEST} if {@code -XX:MaxJavaStackTraceDepth} says so. */
  private final int deepest;

  public ThrowableWalk(Stacks stacks) {
    this.stacks = stacks;
    this.deepest = Math.min(Stacks.DEEPEST, depthSeenBelow(Stacks.DEEPEST) - 1);
  }

  @Override
  public @Nullable Stack walk() {
    StackTraceElement[] elements = trace.here();
    if (elements.length == 0) {
      return null;
    }
    int[] frames = new int[Math.min(elements.length, deepest + 1)];
    for (int i = 0; i < frames.length; i++) {
      frames[i] = stacks.frame(i == deepest ? Stacks.TRUNCATED : text(elements[i]));
    }
    return stacks.of(frames, frames.length);
  }

  private static String text(StackTraceElement element) {
    StringBuilder text = new StringBuilder(element.getClassName());
    text.append('.').append(element.getMethodName());
    if (element.getLineNumber() > 0) {
      text.append(':').append(element.getLineNumber());
    }
    return text.toString();
  }

  private int depthSeenBelow(int frames) {
    return frames == 0 ? trace.here().length : depthSeenBelow(frames - 1);
  }
}
