package io.memtrace.agent.natives;

import io.memtrace.internal.context.PathListener;
import io.memtrace.internal.context.ThreadContext;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the C library's word for each thread at that thread's path. The word belongs to the
 * operating system's thread, so a virtual thread writes it anew whenever it is mounted.
 */
public final class NativeHooks implements PathListener {
  private static boolean on;

  /** Until this is set, every carrier's word is {@link #UNSCOPED}, and a mount costs nothing. */
  private static volatile boolean virtualThreadHadScope;

  private final @Nullable Class<?> virtualThread =
      Class.forName(Object.class.getModule(), "java.lang.VirtualThread");

  private NativeHooks() {}

  /** The first call of a native method looks it up, which a hook must not do. */
  static void turnOn() {
    NativeHooks hooks = new NativeHooks();
    hooks.pathChanged(UNSCOPED);
    ThreadContext.pathListener = hooks;
    on = true;
  }

  public static boolean isOn() {
    return on;
  }

  @Override
  public void pathChanged(int path) {
    if (Thread.currentThread().getClass() == virtualThread && !virtualThreadHadScope) {
      virtualThreadHadScope = true;
    }
    NativeTracker.setPath(path);
  }

  public static void mounted() {
    int path = virtualThreadHadScope ? ThreadContext.toldPath() : UNSCOPED;
    if (path != UNSCOPED) {
      NativeTracker.setPath(path);
    }
  }

  public static void unmounting() {
    if (virtualThreadHadScope) {
      NativeTracker.setPath(UNSCOPED);
    }
  }

  /** Leaves what the thread allocates out of the native spaces, until {@link #resume}. */
  public static void pause() {
    if (on) {
      NativeTracker.setPath(NativeTracker.PATH_EXCLUDED);
    }
  }

  public static void resume() {
    if (on) {
      NativeTracker.setPath(ThreadContext.toldPath());
    }
  }
}
