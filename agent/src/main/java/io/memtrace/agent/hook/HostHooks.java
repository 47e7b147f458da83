package io.memtrace.agent.hook;

import io.memtrace.internal.context.SpaceKey;
import io.memtrace.internal.context.Token;
import io.memtrace.internal.context.Tracker;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reports host memory where it meets {@code malloc}, so each allocation counts once. Direct buffers
 * and arenas only announce the size that was asked of them.
 */
public final class HostHooks {
  private static final String OFF = "off";
  private static final Map<Long, Token> LIVE = new ConcurrentHashMap<>(1024);

  // Chosen before main. Null is off.
  private static @Nullable SpaceKey hostSpace = new SpaceKey("host");
  private static @Nullable SpaceKey bufferSpace = hostSpace;
  private static boolean buffersApart;

  private HostHooks() {}

  /** Each is a space's name, {@code off}, or null for no change. */
  public static void choose(@Nullable String host, @Nullable String buffers) {
    if (host != null) {
      hostSpace = host.equals(OFF) ? null : new SpaceKey(host);
    }
    if (buffers != null) {
      bufferSpace = buffers.equals(OFF) ? null : new SpaceKey(buffers);
      buffersApart = true;
    } else if (!buffersApart) {
      bufferSpace = hostSpace;
    }
  }

  public static void allocated(long address, long bytes) {
    try {
      HookThreadState caller = HookThreadState.current();
      if (address != 0 && caller.enter()) {
        try {
          boolean announced =
              caller.requested != HookThreadState.NO_REQUEST && caller.requested <= bytes;
          SpaceKey space = announced && caller.requestedBuffer ? bufferSpace : hostSpace;
          long size = announced ? caller.requested : bytes;
          if (announced) {
            caller.requested = HookThreadState.NO_REQUEST;
          }
          // An address that is still listed was freed by native code, before this allocation.
          Long key = key(address);
          release(LIVE.remove(key));
          Token token = space == null ? null : Tracker.allocated(space, size);
          if (token != null) {
            LIVE.put(key, token);
          }
        } finally {
          caller.leave(true);
        }
      }
    } catch (Throwable fault) {
      Notices.lostReport(fault);
    }
  }

  public static void notAllocated(Throwable thrown, long bytes) {
    try {
      HookThreadState caller = HookThreadState.current();
      if (caller.requested == HookThreadState.NO_REQUEST) {
        failed(caller, thrown, hostSpace, bytes);
      }
    } catch (Throwable fault) {
      Notices.lostReport(fault);
    }
  }

  /** Called before the real free, since another thread may get the address straight after. */
  public static void freeing(long address) {
    try {
      release(LIVE.remove(key(address)));
    } catch (Throwable fault) {
      Notices.lostReport(fault);
    }
  }

  /** Gives up the address, but keeps the bytes live: a failed reallocation frees nothing. */
  public static @Nullable Object reallocating(long address) {
    try {
      return LIVE.remove(key(address));
    } catch (Throwable fault) {
      Notices.lostReport(fault);
      return null;
    }
  }

  public static void reallocated(long address, @Nullable Object old, long bytes) {
    try {
      release((Token) old);
    } catch (Throwable fault) {
      Notices.lostReport(fault);
    }
    allocated(address, bytes);
  }

  public static void notReallocated(
      Throwable thrown, @Nullable Object old, long address, long bytes) {
    try {
      if (old != null) {
        LIVE.put(key(address), (Token) old);
      }
    } catch (Throwable fault) {
      Notices.lostReport(fault);
    }
    notAllocated(thrown, bytes);
  }

  /** Announces a direct buffer or a segment. The result goes to {@link #answered}. */
  public static @Nullable Object requesting(long bytes, boolean buffer) {
    try {
      HookThreadState caller = HookThreadState.current();
      caller.requested = Math.max(bytes, HookThreadState.NO_REQUEST);
      caller.requestedBuffer = buffer;
      return caller;
    } catch (Throwable fault) {
      Notices.lostReport(fault);
      return null;
    }
  }

  /** Ends a request. It can fail without reaching {@code malloc}, at the direct memory limit. */
  public static void answered(@Nullable Throwable thrown, @Nullable Object request) {
    if (request instanceof HookThreadState caller
        && caller.requested != HookThreadState.NO_REQUEST) {
      long bytes = caller.requested;
      caller.requested = HookThreadState.NO_REQUEST;
      try {
        failed(caller, thrown, caller.requestedBuffer ? bufferSpace : hostSpace, bytes);
      } catch (Throwable fault) {
        Notices.lostReport(fault);
      }
    }
  }

  private static void failed(
      HookThreadState caller, @Nullable Throwable thrown, @Nullable SpaceKey space, long bytes) {
    if (thrown instanceof OutOfMemoryError && space != null && bytes >= 0 && caller.enter()) {
      try {
        Tracker.allocationFailed(space, bytes);
      } finally {
        caller.leave(true);
      }
    }
  }

  private static void release(@Nullable Token token) {
    if (token != null) {
      token.release();
    }
  }

  /** Addresses are aligned, so their low bits need mixing. An odd factor keeps them distinct. */
  private static Long key(long address) {
    return address * 0x9E3779B97F4A7C15L;
  }
}
