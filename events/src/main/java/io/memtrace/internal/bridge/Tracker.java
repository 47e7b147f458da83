package io.memtrace.internal.bridge;

import io.memtrace.internal.context.CapturedContext;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.context.ObservationFrame;
import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.context.Token;
import io.memtrace.internal.guard.Preload;
import io.memtrace.internal.sites.Stack;
import org.jspecify.annotations.Nullable;

/**
 * Takes every report through its thread's guard. A null handle stands for a report that was dropped
 * or turned off, and does nothing.
 *
 * <p>With a full heap or stack any method here can throw, and so can the very call of it. So it is
 * the caller's frame that catches and counts: an API method, or the code that the agent adds.
 *
 * <p>This class has no initialiser, which such an error would spoil for good.
 */
public final class Tracker {
  /** Set before the start by one who will call {@link #connect} as soon as anyone uses JFR. */
  public static boolean connectsLater;

  private static boolean started;

  private Tracker() {}

  /** Starts the library if need be. If there is no room for that, the next call tries again. */
  public static boolean isEnabled() {
    if (!started) {
      Preload.requireRoom();
      Preload.own("bridge", "Startup");
      started = true;
    }
    return Startup.ENABLED;
  }

  /** Connects the library to JFR, once. */
  public static void connect() {
    if (isEnabled()) {
      Startup.connect();
    }
  }

  public static @Nullable Frame scope(@Nullable String label) {
    return begin(label, true);
  }

  public static @Nullable Frame begin(@Nullable String label) {
    return begin(label, false);
  }

  public static @Nullable Frame enter(@Nullable Frame scope) {
    if (!isEnabled()) {
      return null;
    }
    ThreadContext thread = ThreadContext.current();
    Frame entry = thread.enter(scope);
    if (entry == null) {
      Misuse.log(takeMisuse(thread));
    }
    return entry;
  }

  /** If this throws, the caller sets {@link Frame#closed}, so that no later work counts for it. */
  public static void close(@Nullable Frame frame) {
    Misuse.log(closeUnlogged(frame));
  }

  /** For a hook, which must not run the program's logging. Returns the misuse, if there was one. */
  public static @Nullable String closeUnlogged(@Nullable Frame frame) {
    if (frame == null || frame.closed != 0) {
      return null;
    }
    ThreadContext thread = frame.caller();
    if (!thread.enter()) {
      frame.closed = 1;
      return null;
    }
    try {
      frame.close(thread);
    } finally {
      thread.busy = false;
    }
    return takeMisuse(thread);
  }

  /** The block and the observation that are current. */
  public static CapturedContext capture() {
    return CapturedContext.of(thread());
  }

  /** A scope's block, and the observation that is current. */
  public static CapturedContext capture(@Nullable Frame scope) {
    return CapturedContext.of(scope, thread());
  }

  public static CapturedContext orObserved(CapturedContext captured) {
    return captured.orObserved(thread());
  }

  /** Begins one run of a wrapped task. */
  public static Frame visit(CapturedContext captured) {
    return captured.visit(thread());
  }

  /** Counts the calling thread's reports into these counters, or with null into none. */
  public static ObservationFrame observe(@Nullable TrafficCounters counters) {
    return thread().observe(counters);
  }

  public static void close(ObservationFrame observation) {
    observation.close();
  }

  public static @Nullable Token allocated(SpaceKey space, long bytes) {
    return allocated(space, bytes, null);
  }

  /** With a site, that is listed in place of the thread's stack. */
  public static @Nullable Token allocated(SpaceKey space, long bytes, @Nullable Stack site) {
    ThreadContext thread = enterGuard();
    if (thread == null) {
      return null;
    }
    try {
      return Token.allocate(thread, space.slot(), bytes, site);
    } finally {
      thread.busy = false;
    }
  }

  public static void release(@Nullable Token token) {
    ThreadContext thread = token == null ? null : enterGuard();
    if (token != null && thread != null) {
      try {
        token.release(thread);
      } finally {
        thread.busy = false;
      }
    }
  }

  public static void releaseFailed(@Nullable Token token) {
    ThreadContext thread = token == null ? null : enterGuard();
    if (token != null && thread != null) {
      try {
        token.releaseFailed(thread);
      } finally {
        thread.busy = false;
      }
    }
  }

  /** The calling thread's stack, for {@link #seen}. It is null unless the allocation has a site. */
  public static @Nullable Stack walkFor(Token token) {
    ThreadContext thread = token.hasSite() ? enterGuard() : null;
    if (thread == null) {
      return null;
    }
    try {
      return token.walk();
    } finally {
      thread.busy = false;
    }
  }

  /** Notes where an allocation with a site was last retained or handed on, if that is known. */
  public static void seen(@Nullable Token token, @Nullable Stack place) {
    ThreadContext thread = token == null || !token.hasSite() ? null : enterGuard();
    if (token != null && thread != null) {
      try {
        token.seen(place);
      } finally {
        thread.busy = false;
      }
    }
  }

  public static void allocatedAt(SpaceKey space, long address, long bytes) {
    if (address != 0) {
      freedAt(space, address);
      Token token = allocated(space, bytes);
      if (token != null) {
        release(Startup.ADDRESSES.put(space.name(), address, token));
      }
    }
  }

  public static void freedAt(SpaceKey space, long address) {
    if (isEnabled()) {
      release(Startup.ADDRESSES.remove(space.name(), address));
    }
  }

  public static void allocationFailed(SpaceKey space, long bytes) {
    ThreadContext thread = enterGuard();
    if (thread != null) {
      try {
        thread.allocationFailed(space.slot(), bytes);
      } finally {
        thread.busy = false;
      }
    }
  }

  public static void copied(int direction, long bytes) {
    ThreadContext thread = bytes == 0 ? null : enterGuard();
    if (thread != null) {
      try {
        thread.copied(direction, bytes);
      } finally {
        thread.busy = false;
      }
    }
  }

  private static @Nullable Frame begin(@Nullable String label, boolean stacked) {
    if (label == null) {
      return isEnabled() ? begin(Misuse.label(null), stacked) : null;
    }
    ThreadContext thread = enterGuard();
    if (thread == null) {
      return null;
    }
    try {
      return thread.begin(label, stacked);
    } finally {
      thread.busy = false;
    }
  }

  /** Returns the thread, now busy, or null if the report is to be left out. */
  private static @Nullable ThreadContext enterGuard() {
    ThreadContext thread = isEnabled() ? ThreadContext.current() : null;
    return thread != null && thread.enter() ? thread : null;
  }

  /** For what changes only the thread's own stacks, and so needs no guard. */
  private static ThreadContext thread() {
    isEnabled();
    return ThreadContext.current();
  }

  private static @Nullable String takeMisuse(ThreadContext thread) {
    String misuse = thread.misuse;
    if (misuse != null) {
      thread.misuse = null;
    }
    return misuse;
  }
}
