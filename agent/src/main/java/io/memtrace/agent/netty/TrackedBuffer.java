package io.memtrace.agent.netty;

import io.memtrace.agent.pool.EarlyClasses;
import io.memtrace.agent.pool.StandIns;
import io.memtrace.agent.pool.Wrapper;
import io.memtrace.internal.context.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Becomes the superclass of Netty's {@code ByteBuf}. An interface would do, but on JDK 17 threads
 * that test one class for several interfaces slow each other down, and Netty tests every message.
 */
public class TrackedBuffer {
  private static final int MOST_LAYERS = 16;
  private static final int MOST_COMPONENTS = 1024;

  private static final StandIns<TrackedBuffer> STAND_INS = new StandIns<>();

  /** Set while it has off-heap memory of its own. */
  @Nullable Token memtraceToken;

  /** Set once such a buffer, with a site, was retained or handed on. */
  @Nullable References memtraceReferences;

  protected TrackedBuffer() {}

  /** The buffer that a view shows, or a composite's components. {@link Wrapper} overrides it. */
  protected @Nullable Object memtraceInner() {
    return null;
  }

  /** The buffer itself or, if Netty was loaded before the agent, its stand-in if it has one. */
  private static @Nullable TrackedBuffer of(Object buffer) {
    return buffer instanceof TrackedBuffer tracked ? tracked : STAND_INS.get(buffer);
  }

  /** Likewise, but it makes the stand-in. Null for a buffer whose class the agent has missed. */
  static @Nullable TrackedBuffer ofNew(Object buffer) {
    TrackedBuffer tracked = of(buffer);
    return tracked == null && EarlyClasses.needsStandIn(buffer)
        ? STAND_INS.add(buffer, new TrackedBuffer())
        : tracked;
  }

  /** Likewise, but it gives the stand-in up. */
  static @Nullable TrackedBuffer ofFreed(Object buffer) {
    return buffer instanceof TrackedBuffer tracked ? tracked : STAND_INS.remove(buffer);
  }

  /** The references of each buffer with a site that a message has. Mostly there is none. */
  static @Nullable List<References> followedIn(@Nullable Object message) {
    return collect(message, MOST_LAYERS, null);
  }

  private static @Nullable List<References> collect(
      @Nullable Object message, int layers, @Nullable List<References> before) {
    Object next = message;
    for (int left = layers; left > 0 && next != null; left--) {
      TrackedBuffer buffer = of(next);
      Token token = buffer == null ? null : buffer.memtraceToken;
      if (buffer != null && token != null) {
        return token.hasSite() ? add(buffer, token, before) : before;
      }
      next = next instanceof TrackedBuffer view ? view.memtraceInner() : EarlyClasses.innerOf(next);
      if (next instanceof Object[] components) {
        return collectAll(components, left - 1, before);
      }
    }
    return before;
  }

  private static @Nullable List<References> collectAll(
      @Nullable Object[] components, int layers, @Nullable List<References> before) {
    List<References> found = before;
    int most = Math.min(components.length, MOST_COMPONENTS);
    for (int i = 0; i < most && components[i] != null; i++) {
      found = collect(components[i], layers, found);
    }
    return found;
  }

  private static @Nullable List<References> add(
      TrackedBuffer buffer, Token token, @Nullable List<References> before) {
    References references = buffer.memtraceReferences;
    if (references == null) {
      references = new References(token);
      buffer.memtraceReferences = references;
    } else if (references.isGivenUp()) {
      return before;
    }
    List<References> found = before == null ? new ArrayList<>(1) : before;
    found.add(references);
    return found;
  }
}
