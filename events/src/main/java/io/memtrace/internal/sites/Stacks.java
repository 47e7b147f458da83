package io.memtrace.internal.sites;

import io.memtrace.internal.guard.SpinLock;
import io.memtrace.internal.ledger.Labels;
import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Limit;
import java.util.Arrays;
import java.util.List;

/**
 * Finds and creates frames and stacks, whose names the next checkpoint writes. A stack for which
 * there is no room, or which has a frame for which there was none, is {@link #other}.
 */
public final class Stacks {
  /** A walk keeps this many innermost frames, and then adds {@link #TRUNCATED}. */
  public static final int DEEPEST = 256;

  public static final String TRUNCATED = "(truncated)";

  static final int MOST_FRAMES = 32_768;
  static final int MOST_FRAMES_IN_ALL_STACKS = 1 << 20;

  /** The id of a frame past the limit. */
  private static final int NO_ROOM = 0;

  private final Ledger ledger;
  private final SpinLock creating = new SpinLock();
  private final InternTable<StackFrame> frames = new InternTable<>();
  private final InternTable<Stack> stacks = new InternTable<>();

  /** By the frame's id. */
  private volatile String[] texts = new String[64];

  private int lastFrame;
  private int lastStack;
  private int framesInAllStacks;
  private final Stack other;

  Stacks(Ledger ledger) {
    this.ledger = ledger;
    this.other = create(new char[] {(char) frame(Labels.OTHER)});
  }

  /** The id of a frame, for {@link #of(int[], int)}. */
  public int frame(String text) {
    StackFrame probe = new StackFrame(NO_ROOM, Labels.cutStart(text));
    StackFrame frame = frames.find(probe);
    if (frame == null && lastFrame < MOST_FRAMES) {
      creating.lock();
      try {
        frame = frames.find(probe);
        if (frame == null) {
          frame = ledger.list(new StackFrame(++lastFrame, probe.label()));
          String[] room = lastFrame < texts.length ? texts : Arrays.copyOf(texts, 2 * lastFrame);
          room[lastFrame] = frame.label();
          texts = room;
          frames.add(frame);
        }
      } finally {
        creating.locked = 0;
      }
    }
    return frame == null ? NO_ROOM : frame.id();
  }

  /** The text of one of a stack's frames, of which the innermost is 0. */
  public String text(Stack stack, int index) {
    return texts[stack.frames[index]];
  }

  /** The stack of the first so many frames, which are innermost first. */
  public Stack of(int[] frameIds, int count) {
    char[] ids = new char[count];
    for (int i = 0; i < count; i++) {
      if (frameIds[i] == NO_ROOM) {
        return other();
      }
      ids[i] = (char) frameIds[i];
    }
    Stack known = stacks.find(new Stack(0, ids));
    if (known != null) {
      return known;
    }
    boolean fits =
        lastStack < Limit.SITES.most() && framesInAllStacks + count <= MOST_FRAMES_IN_ALL_STACKS;
    return fits ? create(ids) : other();
  }

  /** The stack of a single frame. */
  public Stack of(String frame) {
    return of(new int[] {frame(frame)}, 1);
  }

  /** The texts, innermost first. */
  public List<String> framesOf(Stack stack) {
    String[] all = new String[stack.frames.length];
    for (int i = 0; i < all.length; i++) {
      all[i] = texts[stack.frames[i]];
    }
    return List.of(all);
  }

  /** What the sites past a limit are merged into. */
  public Stack other() {
    other.merged = true;
    return other;
  }

  private Stack create(char[] ids) {
    creating.lock();
    try {
      Stack stack = stacks.find(new Stack(0, ids));
      if (stack == null) {
        stack = ledger.list(new Stack(++lastStack, ids));
        stacks.add(stack);
        framesInAllStacks += ids.length;
      }
      return stack;
    } finally {
      creating.locked = 0;
    }
  }
}
