package io.memtrace.agent.netty;

import io.memtrace.internal.sites.Sites;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Knows which of a pipeline's handlers a thread is in, and tells a message's buffers who is given
 * them. A handler is known by the hash of its class's name, which keeps no class alive.
 */
public final class HandlerCalls {
  /** Stands for code outside any handler. */
  static final int NONE = 0;

  private static final ThreadLocal<HandlerCalls> CURRENT = new ThreadLocal<>();

  /** Calls that nest deeper overwrite the outermost ones. */
  private static final int KEPT = 128;

  /** Open, so that a hooked method can lower it with no call, which could overflow. */
  public int depth;

  private final int[] handlers = new int[KEPT];

  /** The depth of the call that has yet to choose its handler, or 0. */
  private int choosing;

  /** That call's buffers, and the handler's method that will get them. */
  private @Nullable List<References> passing;

  private String method = "";

  private HandlerCalls() {}

  /** Notes who passes a message on, in case it reaches the next handler on another thread. */
  public static void sending(@Nullable Object message, Object handler) {
    List<References> followed = TrackedBuffer.followedIn(message);
    for (int i = 0; followed != null && i < followed.size(); i++) {
      followed.get(i).sender = handler.getClass().getName().hashCode();
    }
  }

  /** Begins a call. The result goes to {@link #left}. */
  public static Object entering(@Nullable Object message, @Nullable String method) {
    HandlerCalls calls = CURRENT.get();
    if (calls == null) {
      calls = new HandlerCalls();
      CURRENT.set(calls);
    }
    List<References> followed = message == null ? null : TrackedBuffer.followedIn(message);
    if (followed != null && method != null) {
      calls.method = method;
    }
    calls.passing = followed;
    calls.handlers[(calls.depth + 1) & (KEPT - 1)] = calls.handlers[calls.depth & (KEPT - 1)];
    calls.choosing = ++calls.depth;
    return calls;
  }

  public static void chosen(Object handler) {
    HandlerCalls calls = CURRENT.get();
    if (calls == null || calls.choosing == 0 || calls.choosing != calls.depth) {
      return;
    }
    calls.choosing = 0;
    String name = handler.getClass().getName();
    int giver = calls.handlers[calls.depth & (KEPT - 1)];
    calls.handlers[calls.depth & (KEPT - 1)] = name.hashCode();
    if (calls.passing != null) {
      calls.pass(calls.passing, giver, name);
    }
  }

  public static void left(@Nullable Object entered) {
    if (entered instanceof HandlerCalls calls) {
      calls.depth--;
    }
  }

  /** The innermost handler that the calling thread is in. */
  static int running() {
    HandlerCalls calls = CURRENT.get();
    return calls == null || calls.depth == 0 ? NONE : calls.handlers[calls.depth & (KEPT - 1)];
  }

  private void pass(List<References> buffers, int giver, String receiver) {
    passing = null;
    String frame = receiver.concat(method);
    Place place = new Place(Sites.STACKS.of(frame), frame);
    for (int i = 0; i < buffers.size(); i++) {
      buffers.get(i).handedOn(giver, receiver.hashCode(), place);
    }
  }
}
