package io.memtrace.agent.hook;

/** What the agent knows about one thread. Only that thread touches it. */
public final class HookThreadState {
  static final long NO_REQUEST = -1;

  private static final ThreadLocal<HookThreadState> CURRENT = new ThreadLocal<>();

  /** The size that the program asked of the JDK, which is about to allocate that and padding. */
  long requested = NO_REQUEST;

  /** Whether that request is for a direct buffer. */
  boolean requestedBuffer;

  private boolean inside;

  private HookThreadState(boolean inside) {
    this.inside = inside;
  }

  public static HookThreadState current() {
    HookThreadState caller = CURRENT.get();
    if (caller == null) {
      caller = new HookThreadState(servesRecorder(Thread.currentThread().getName()));
      CURRENT.set(caller);
    }
    return caller;
  }

  /**
   * Marks the start of memtrace's own work, in which hooks report nothing.
   *
   * @return false if the thread was in such work already
   */
  public boolean enter() {
    boolean outermost = !inside;
    inside = true;
    return outermost;
  }

  /** Ends what {@link #enter} began, given its result. */
  public void leave(boolean outermost) {
    inside = !outermost;
  }

  /** The buffers with which these threads write a recording are not the program's memory. */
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
