package io.memtrace.agent.natives;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memtrace.agent.cuda.NativeCalls;
import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.hook.OwnThread;
import io.memtrace.agent.nvtx.StartedRanges;
import io.memtrace.agent.nvtx.ThreadRanges;
import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.guard.Preload;
import org.jspecify.annotations.Nullable;

/** Receives native libraries' NVTX, CUDA and HIP calls from {@code delivery.h}. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class NativeEvents {
  private static final int PUSH = 0;
  private static final int POP = 1;
  private static final int START = 2;
  private static final int END = 3;
  private static final int DETACHING = 4;
  private static final int ATTACHED = 5;
  private static final int NOT_DELIVERED = Integer.MIN_VALUE;

  /** From {@code environment.h}. */
  private static final int INJECTED = 0;

  private static final int INJECTION_TAKEN = 1;

  private NativeEvents() {}

  static void start(boolean nvtx) {
    Preload.classes(
        NativeEvents.class,
        ThreadRanges.class.getPackageName(),
        "RangeStack RangeStack$Range StartedRanges ThreadRanges");
    // Decoding a name that is not ASCII loads classes.
    name(new byte[] {(byte) 0xE2, (byte) 0x82, (byte) 0xAC, (byte) 0xFF});
    if (!startDelivery(OwnThread.rootGroup())) {
      Notices.once("ignored nvtx=on and cuda=native, which need a HotSpot JVM");
    } else if (nvtx) {
      takeInjection();
    }
  }

  /**
   * The C library calls it on the thread that made the call. It catches and counts what this
   * throws.
   *
   * @return a range's level, or whether a thread's ranges are kept
   */
  public static int receive(
      int kind,
      long order,
      long first,
      long second,
      long third,
      long fourth,
      byte @Nullable [] text) {
    if (ThreadContext.current().busy) {
      // The call came from the agent's own work, which may hold its locks.
      Losses.count++;
      return NOT_DELIVERED;
    }
    switch (kind) {
      case PUSH -> {
        return ThreadRanges.push(first, name(text));
      }
      case POP -> {
        return ThreadRanges.pop(first);
      }
      case START -> {
        String name = name(text);
        if (name != null) {
          StartedRanges.start(first, name);
        }
      }
      case END -> StartedRanges.end(first);
      case DETACHING -> {
        return ThreadRanges.detaching(first) ? 1 : 0;
      }
      case ATTACHED -> {
        ThreadRanges.attached(first);
        NativeHooks.resume();
      }
      default -> NativeCalls.receive(kind, order, first, second, third, fourth);
    }
    return 0;
  }

  private static @Nullable String name(byte @Nullable [] text) {
    try {
      return text == null ? null : new String(text, UTF_8);
    } catch (OutOfMemoryError fullHeap) {
      Losses.count++;
      return null;
    }
  }

  private static void takeInjection() {
    // The JDK copies the environment at its first use, and the program is not to see the change.
    String tool = System.getenv("NVTX_INJECTION64_PATH");
    int outcome = injectNvtx();
    if (outcome == INJECTION_TAKEN) {
      Notices.once(
          "NVTX ranges are not recorded, since another tool receives them"
              + (tool == null ? "" : " (NVTX_INJECTION64_PATH=" + tool + ")")
              + "; run the program without that tool, or leave out nvtx=on");
    } else if (outcome != INJECTED) {
      Notices.once("NVTX ranges are not recorded: that needs glibc as the C library");
    } else if (LateStart.isLate()) {
      Notices.once(
          "NVTX ranges are not recorded for libraries that have called NVTX already; start the JVM"
              + " with the agent for those");
    }
  }

  /** The threads that it attaches to the JVM join that group. */
  private static native boolean startDelivery(ThreadGroup group);

  private static native int injectNvtx();

  /** Call it before {@link NativeTracker#start}. */
  static native void hideNvtxFromChildren();
}
