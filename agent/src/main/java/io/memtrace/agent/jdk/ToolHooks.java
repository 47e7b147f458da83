package io.memtrace.agent.jdk;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.agent.natives.NativeHooks;
import io.memtrace.agent.readings.Readings;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.Guard;
import org.jspecify.annotations.Nullable;

/** Notes that a thread is inside a class transformer, or inside JFR. */
public final class ToolHooks {
  /** A class can load in the midst of a request for a buffer, whose size is kept meanwhile. */
  public static final class Interruption {
    // Public, so that a transformer's exit can restore the depth even where no call fits the stack.
    public final Guard guard;
    public final int depth;

    private final HookThreadState thread;
    private final long requested;
    private final boolean buffer;

    private Interruption(Guard guard, HookThreadState thread) {
      this.guard = guard;
      this.depth = guard.transforming;
      this.thread = thread;
      this.requested = thread.requested;
      this.buffer = thread.requestedBuffer;
    }
  }

  private ToolHooks() {}

  public static Object enterTransformer() {
    Guard guard = ThreadContext.current();
    HookThreadState thread = HookThreadState.current();
    Interruption interruption = new Interruption(guard, thread);
    thread.requested = HookThreadState.NO_REQUEST;
    guard.transforming++;
    return interruption;
  }

  public static void leaveTransformer(@Nullable Object entered) {
    if (entered instanceof Interruption interruption) {
      interruption.guard.transforming = interruption.depth;
      interruption.thread.requested = interruption.requested;
      interruption.thread.requestedBuffer = interruption.buffer;
      interruption.thread.releasePostponed();
    }
  }

  public static Object enterRecorder() {
    NativeHooks.pause();
    return HookThreadState.beginToolWork();
  }

  public static void recorderWanted() {
    Readings.connect();
    Tracker.connect();
  }

  public static void leaveRecorder(@Nullable Object entered) {
    if (entered instanceof HookThreadState thread) {
      thread.endToolWork();
      if (!thread.worksForTools()) {
        NativeHooks.resume();
      }
    }
  }
}
