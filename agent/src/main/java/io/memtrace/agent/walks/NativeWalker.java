package io.memtrace.agent.walks;

import org.jspecify.annotations.Nullable;

/** The C library's functions for stacks. The constants repeat those of {@code stacks.h}. */
final class NativeWalker {
  /** Stacks are numbered from 1 to this. */
  private static final int MOST_STACKS = 1 << 15;

  /** Stands for the stacks past the limit. */
  static final int OTHER = MOST_STACKS + 1;

  /** A walk ends after this many. */
  static final int MOST_FRAMES = 384;

  private NativeWalker() {}

  /**
   * Returns false if this JVM's stacks cannot be walked.
   *
   * @param all whether every native allocation is walked, whatever that costs
   */
  static native boolean start(boolean all);

  static native void endSampling();

  /** Tells the samplers that time has passed. */
  static native void allow(long elapsedNanos);

  /**
   * The number of the calling thread's stack, or 0. A hook may call this, and nothing else here.
   */
  static native int walk();

  /**
   * A stack's frames, innermost first, each as a method's id and a position in its bytecode. It is
   * null if there is no such stack yet. Asking for one gives up the frames of all before it.
   */
  static native long @Nullable [] frames(int stack);

  /** It is null if the class was unloaded, or if the method is from before a redefinition. */
  static native @Nullable Class<?> classOf(long method);

  /** The method's class is passed so that it stays loaded meanwhile. */
  static native @Nullable String nameOf(Class<?> held, long method);

  /** It is 0 if not known. */
  static native int lineOf(Class<?> held, long method, int position);

  /** Forgets unloaded classes. It must not run at the same time as {@link #classOf}. */
  static native void trim();
}
