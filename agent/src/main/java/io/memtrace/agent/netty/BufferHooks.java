package io.memtrace.agent.netty;

import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.pool.PoolSpace;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts Netty's buffers by their capacity. Each takes its buffer as an {@code Object}, so that the
 * class that calls it still verifies if {@code ByteBuf} should be left without its superclass.
 */
public final class BufferHooks {
  private BufferHooks() {}

  /**
   * A change of capacity is a free and an allocation, as with {@code realloc}.
   *
   * @param counts whether the memory is off the heap, and Netty's to free
   */
  public static void sized(Object object, int capacity, boolean counts) {
    if (!counts || LateStart.isUnderWay()) {
      return;
    }
    TrackedBuffer buffer = TrackedBuffer.ofNew(object);
    if (buffer == null) {
      PoolSpace.NETTY.leftAlone();
      return;
    }
    Token old = buffer.memtraceToken;
    if (old == null) {
      buffer.memtraceToken = PoolSpace.NETTY.allocated(capacity);
    } else if (old.bytes() != capacity) {
      resize(buffer, capacity);
    }
  }

  /** Called before the real free, since another thread may get the object straight after. */
  public static void freeing(Object object) {
    release(TrackedBuffer.ofFreed(object));
  }

  public static void retained(Object buffer, int increment, String netty) {
    List<References> followed = TrackedBuffer.followedIn(buffer);
    for (int i = 0; followed != null && i < followed.size(); i++) {
      followed.get(i).retained(HandlerCalls.running(), increment, netty, followed.size());
    }
  }

  /** The last reference is left out: its buffer is freed, or goes on to release what it wraps. */
  public static void releasing(Object buffer, int decrement, String netty, int count) {
    int released = Math.min(decrement, count - 1);
    List<References> followed = released > 0 ? TrackedBuffer.followedIn(buffer) : null;
    for (int i = 0; followed != null && i < followed.size(); i++) {
      followed.get(i).released(HandlerCalls.running(), released, netty, followed.size());
    }
  }

  /** The method may also have met a full heap. */
  public static void refused(Throwable thrown, int bytes) {
    if (thrown.getClass().getName().endsWith(".OutOfDirectMemoryError")) {
      PoolSpace.NETTY.refused(bytes);
    }
  }

  private static void release(@Nullable TrackedBuffer buffer) {
    if (buffer != null && buffer.memtraceToken != null) {
      Token token = buffer.memtraceToken;
      buffer.memtraceToken = null;
      buffer.memtraceReferences = null;
      Tracker.release(token);
    }
  }

  private static void resize(TrackedBuffer buffer, int capacity) {
    References references = buffer.memtraceReferences;
    release(buffer);
    Token token = PoolSpace.NETTY.allocated(capacity);
    buffer.memtraceToken = token;
    if (references != null && token != null && token.hasSite()) {
      buffer.memtraceReferences = references;
      references.moveTo(token);
    }
  }
}
