package io.memtrace.agent.hook;

import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.context.Token;
import io.memtrace.internal.sites.Stack;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Knows whether a thread works for the program, or for the tools: memtrace and JFR. What the tools
 * allocate is not the program's memory. Only that thread touches it.
 */
public final class HookThreadState {
  public static final long NO_REQUEST = -1;

  private static final ThreadLocal<HookThreadState> CURRENT = new ThreadLocal<>();

  /** The size that the program asked of the JDK, which is about to allocate that and padding. */
  public long requested = NO_REQUEST;

  /** Whether that request is for a direct buffer. */
  public boolean requestedBuffer;

  /** While a pool allocates, the mark that its host memory gets in place of a site. */
  public @Nullable Stack pool;

  private final boolean servesRecorder = servesRecorder(Thread.currentThread().getName());

  /** Open, so that a {@code finally} block can lower it with no call, which could overflow. */
  public int toolWork;

  /** The program's memory that the tools freed, as NIO does when its cached buffer is too small. */
  private @Nullable List<Token> postponed;

  private HookThreadState() {}

  public static HookThreadState current() {
    HookThreadState state = CURRENT.get();
    if (state == null) {
      state = new HookThreadState();
      CURRENT.set(state);
    }
    return state;
  }

  /** Marks the start of the tools' work, which the result must {@linkplain #endToolWork end}. */
  public static HookThreadState beginToolWork() {
    HookThreadState state = current();
    state.toolWork++;
    return state;
  }

  /** Reports a free, but not from inside the tools' work. */
  public static void release(@Nullable Token token) {
    if (token == null) {
      return;
    }
    HookThreadState state = current();
    if (state.toolWork == 0) {
      Tracker.release(token);
    } else {
      state.postponed = state.postponed == null ? new ArrayList<>() : state.postponed;
      state.postponed.add(token);
    }
  }

  public void endToolWork() {
    toolWork--;
    releasePostponed();
  }

  /** The agent's own transformer is the tools' work too, so its frees wait until that has ended. */
  public void releasePostponed() {
    List<Token> tokens = postponed;
    if (tokens != null && toolWork == 0 && ThreadContext.current().transforming == 0) {
      postponed = null;
      for (int i = 0; i < tokens.size(); i++) {
        Tracker.release(tokens.get(i));
      }
    }
  }

  /** Whether what the thread allocates now is to be counted. */
  public boolean worksForProgram() {
    return !worksForTools() && !LateStart.isUnderWay();
  }

  public boolean worksForTools() {
    return toolWork != 0 || servesRecorder;
  }

  private static boolean servesRecorder(String thread) {
    return switch (thread) {
      case "JFR Periodic Tasks",
          "JFR Recorder Thread",
          "JFR Recording Scheduler",
          "JFR Shutdown Hook",
          "Attach Listener" ->
          true;
      default -> false;
    };
  }
}
