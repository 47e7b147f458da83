package io.memtrace.agent.walks;

import io.memtrace.agent.walks.WalkedMethod.Role;
import io.memtrace.internal.sites.Stack;
import io.memtrace.internal.sites.Stacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The frames of one walk, as far as they can be trusted.
 *
 * <p>The JVM does not say when it ends a walk early, as it does at compiled code that it has thrown
 * away, and it skips a virtual thread's frames that are still on the heap. So a walk is whole only
 * if it ends in a method with which a thread begins. A method that can no longer be named ends it
 * too, since leaving that out would blame its caller.
 */
final class WalkedStack {
  /** It keeps the method's class loaded. */
  private record Frame(WalkedMethod method, Class<?> type, int position) {}

  private final List<Frame> frames = new ArrayList<>();
  private final boolean whole;

  /**
   * @param walked as {@link NativeWalker#frames} gives them
   * @param known the methods by their ids, to which it adds
   */
  WalkedStack(long[] walked, Map<Long, WalkedMethod> known) {
    whole = read(walked, known);
  }

  /** Whether a Java hook asked for the walk. */
  boolean isFromJava() {
    return !frames.isEmpty() && frames.get(0).type == NativeWalker.class;
  }

  /** Whether it has every frame that a report would show. */
  boolean lacksNothing() {
    return whole || frames.size() > Stacks.DEEPEST;
  }

  /** It is null if not even the innermost frame is known. */
  @Nullable Stack intern(Stacks stacks) {
    int count = Math.min(frames.size(), Stacks.DEEPEST);
    int[] ids = new int[count + 1];
    for (int i = 0; i < count; i++) {
      Frame frame = frames.get(i);
      int line = NativeWalker.lineOf(frame.type, frame.method.id(), frame.position);
      ids[i] = stacks.frame(line > 0 ? frame.method.name() + ":" + line : frame.method.name());
    }
    boolean cut = !whole || count < frames.size();
    if (cut) {
      ids[count] = stacks.frame(Stacks.TRUNCATED);
    }
    return count == 0 ? null : stacks.of(ids, cut ? count + 1 : count);
  }

  /** Returns whether the walk is whole. */
  private boolean read(long[] walked, Map<Long, WalkedMethod> known) {
    Role last = Role.ORDINARY;
    for (int i = 0; i < walked.length; i += 2) {
      Frame frame = frameOf(walked[i], (int) walked[i + 1], known);
      if (frame == null) {
        return false;
      }
      last = frame.method.role();
      if (last == Role.VIRTUAL_THREAD_START || last == Role.CARRIER) {
        return last == Role.VIRTUAL_THREAD_START;
      } else if (last != Role.HIDDEN) {
        frames.add(frame);
      }
    }
    return last == Role.THREAD_START && walked.length < 2 * NativeWalker.MOST_FRAMES;
  }

  private static @Nullable Frame frameOf(long id, int position, Map<Long, WalkedMethod> known) {
    WalkedMethod method = known.get(id);
    Class<?> type =
        method != null ? method.type().get() : id != 0 ? NativeWalker.classOf(id) : null;
    if (type == null) {
      return null;
    }
    if (method == null) {
      String name = NativeWalker.nameOf(type, id);
      if (name == null) {
        return null;
      }
      method = WalkedMethod.of(id, type, name);
      known.put(id, method);
    }
    return new Frame(method, type, position);
  }
}
