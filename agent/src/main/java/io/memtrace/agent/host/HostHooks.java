package io.memtrace.agent.host;

import static io.memtrace.agent.hook.HookThreadState.NO_REQUEST;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.internal.bridge.SpaceKey;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Token;
import io.memtrace.internal.guard.AddressTable;
import org.jspecify.annotations.Nullable;

/**
 * Reports host memory where it meets {@code malloc}, so each allocation counts once. Direct buffers
 * and arenas only announce the size that was asked of them.
 */
public final class HostHooks {
  private static final String OFF = "off";
  private static final AddressTable<Token> LIVE = new AddressTable<>();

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
    if (address == 0) {
      return;
    }
    HookThreadState thread = HookThreadState.current();
    boolean announced = thread.requested != NO_REQUEST && thread.requested <= bytes;
    SpaceKey space = announced && thread.requestedBuffer ? bufferSpace : hostSpace;
    long size = announced ? thread.requested : bytes;
    if (announced) {
      thread.requested = NO_REQUEST;
    }
    // An address that is still listed was freed by native code, before this allocation.
    freeing(address);
    Token token =
        space != null && thread.worksForProgram()
            ? Tracker.allocated(space, size, thread.pool)
            : null;
    if (token != null) {
      LIVE.put(address, token);
    }
  }

  public static void notAllocated(Throwable thrown, long bytes) {
    HookThreadState thread = HookThreadState.current();
    if (thread.requested == NO_REQUEST) {
      failed(thread, thrown, hostSpace, bytes);
    }
  }

  /** Called before the real free, since another thread may get the address straight after. */
  public static void freeing(long address) {
    HookThreadState.release(LIVE.remove(address));
  }

  /** Gives up the address, but keeps the bytes live: a failed reallocation frees nothing. */
  public static @Nullable Object reallocating(long address) {
    return LIVE.remove(address);
  }

  public static void reallocated(long address, @Nullable Object old, long bytes) {
    HookThreadState.release((Token) old);
    allocated(address, bytes);
  }

  public static void notReallocated(
      Throwable thrown, @Nullable Object old, long address, long bytes) {
    if (old != null) {
      LIVE.put(address, (Token) old);
    }
    notAllocated(thrown, bytes);
  }

  /** Announces a direct buffer or a segment. The result goes to {@link #answered}. */
  public static Object requesting(long bytes, boolean buffer) {
    HookThreadState thread = HookThreadState.current();
    thread.requested = bytes < 0 ? NO_REQUEST : bytes;
    thread.requestedBuffer = buffer;
    return thread;
  }

  /** Ends a request. It can fail without reaching {@code malloc}, at the direct memory limit. */
  public static void answered(@Nullable Throwable thrown, @Nullable Object request) {
    if (request instanceof HookThreadState thread && thread.requested != NO_REQUEST) {
      long bytes = thread.requested;
      thread.requested = NO_REQUEST;
      failed(thread, thrown, thread.requestedBuffer ? bufferSpace : hostSpace, bytes);
    }
  }

  private static void failed(
      HookThreadState thread, @Nullable Throwable thrown, @Nullable SpaceKey space, long bytes) {
    if (thrown instanceof OutOfMemoryError
        && space != null
        && bytes >= 0
        && thread.worksForProgram()) {
      Tracker.allocationFailed(space, bytes);
    }
  }
}
