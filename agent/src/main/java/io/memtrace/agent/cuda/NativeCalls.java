package io.memtrace.agent.cuda;

/** Accounts for the CUDA and HIP calls of native libraries. */
public final class NativeCalls {
  private NativeCalls() {}

  /** Called once the C library is loaded, and before it patches anything. */
  public static void prepare() {}

  /**
   * Takes one event of {@code delivery.h}, on the thread that made the call.
   *
   * @param order rises from each event to the next, whichever threads they come from
   */
  public static void receive(
      int kind, long order, long first, long second, long third, long fourth) {}
}
