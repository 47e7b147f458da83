package io.memtrace.agent.walks;

import io.memtrace.agent.hook.Notices;
import io.memtrace.internal.guard.Preload;
import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.sites.Stack;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names the stacks that the C library has walked, soon, since their classes may be unloaded. */
public final class NativeStacks {
  /** A checkpoint waits for a turn to end, and the program may bring new stacks all the while. */
  private static final int MOST_IN_A_TURN = 1024;

  private final QuickWalk quickWalk = new QuickWalk(Sites.source);
  private final Map<Long, WalkedMethod> methods = new HashMap<>();

  /** By number, for the walks from native calls. */
  private final @Nullable Stack[] stacks = new Stack[NativeWalker.OTHER];

  private int named;

  private NativeStacks() {}

  /** Call it once the C library is loaded. It is null if sites are off or cannot be walked. */
  public static @Nullable NativeStacks start() {
    if (Sites.mode() == Sites.Mode.OFF) {
      return null;
    }
    if (!NativeWalker.start(Sites.mode() == Sites.Mode.ALL)) {
      Notices.once("native memory has no sites: this JVM lacks HotSpot's AsyncGetCallTrace");
      return null;
    }
    NativeStacks started = new NativeStacks();
    started.link();
    Sites.source = started.quickWalk;
    return started;
  }

  /** From now on, every native allocation gets a site, if any does. */
  public static void endSampling() {
    if (Sites.source instanceof QuickWalk) {
      NativeWalker.endSampling();
    }
  }

  /** Call it several times a second. It also lets the thresholds of sampling come down. */
  public synchronized void catchUp(long elapsedNanos) {
    NativeWalker.allow(elapsedNanos);
    NativeWalker.trim();
    try {
      nameUpTo(named + MOST_IN_A_TURN);
    } catch (OutOfMemoryError fullHeap) {
      // The next call goes on with the same stack.
    }
  }

  /** The stack that has a number, or null if none of its frames could be named. */
  public synchronized @Nullable Stack get(int number) {
    if (number == NativeWalker.OTHER) {
      return Sites.STACKS.other();
    }
    nameUpTo(number);
    return stacks[number];
  }

  private void nameUpTo(int last) {
    for (long[] frames;
        named < last && (frames = NativeWalker.frames(named + 1)) != null;
        named++) {
      WalkedStack stack = new WalkedStack(frames, methods);
      if (!stack.isFromJava()) {
        stacks[named + 1] = stack.intern(Sites.STACKS);
      } else if (stack.lacksNothing()) {
        quickWalk.trust(named + 1);
      }
    }
  }

  /** Loads all that is needed later, when the heap may be full or a library may be loading. */
  private void link() {
    Preload.classes(
        NativeStacks.class,
        NativeStacks.class.getPackageName(),
        "WalkedMethod WalkedMethod$Role WalkedStack WalkedStack$Frame");
    NativeWalker.walk();
    catchUp(0);
    NativeWalker.lineOf(NativeStacks.class, 0, 0);
  }
}
