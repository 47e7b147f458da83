package io.memtrace.agent.jdk;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.agent.natives.NativeHooks;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.Guard;
import org.jspecify.annotations.Nullable;

/** Notes that a thread is inside a class transformer, or inside JFR. */
public final class ToolHooks {
  /** A class can load in the midst of a request for a buffer, whose size is kept meanwhile. */
  record Interruption(Guard guard, HookThreadState thread, long requested, boolean buffer) {}

  private ToolHooks() {}

  public static Object enterTransformer() {
    Guard guard = ThreadContext.current();
    HookThreadState thread = HookThreadState.current();
    Interruption interruption =
        new Interruption(guard, thread, thread.requested, thread.requestedBuffer);
    thread.requested = HookThreadState.NO_REQUEST;
    guard.transforming++;
    return interruption;
  }

  public static void leaveTransformer(@Nullable Object entered) {
    if (entered instanceof Interruption interruption) {
      interruption.guard.transforming--;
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
    Tracker.connect();
  }

  public static void leaveRecorder(@Nullable Object entered) {
    if (entered instanceof HookThreadState thread) {
      thread.endToolWork();
      if (thread.worksForProgram()) {
        NativeHooks.resume();
      }
    }
  }
}
