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
  private static volatile boolean virtualThreadHadPath;

  private static final @Nullable Class<?> VIRTUAL_THREAD =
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
    setPath(path);
  }

  public static void mounted() {
    int path = virtualThreadHadPath ? ThreadContext.toldPath() : UNSCOPED;
    if (path != UNSCOPED) {
      NativeTracker.setPath(path);
    }
  }

  public static void unmounting() {
    if (virtualThreadHadPath) {
      NativeTracker.setPath(UNSCOPED);
    }
  }

  /** Leaves what the thread allocates out of the native spaces, until {@link #resume}. */
  public static void pause() {
    if (on) {
      setPath(NativeTracker.PATH_EXCLUDED);
    }
  }

  public static void resume() {
    if (on) {
      setPath(ThreadContext.toldPath());
    }
  }

  private static void setPath(int path) {
    if (!virtualThreadHadPath && Thread.currentThread().getClass() == VIRTUAL_THREAD) {
      virtualThreadHadPath = true;
    }
    NativeTracker.setPath(path);
  }
}
