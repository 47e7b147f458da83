package io.memtrace.agent.hook;

/**
 * Says whether the agent was loaded into a running program. Its hooks then go in while threads
 * allocate and free, so no allocation counts until the hook of every free is in place.
 */
public final class LateStart {
  private static volatile long millis;
  private static volatile boolean underWay;

  private LateStart() {}

  /** Call it before the first hook goes in. */
  public static void begin() {
    millis = System.currentTimeMillis();
    underWay = true;
  }

  /** Call it once all hooks are in. If the start fails, they never count anything. */
  public static void complete() {
    underWay = false;
  }

  public static boolean isLate() {
    return millis != 0;
  }

  /** When the agent was loaded, since the epoch; 0 if it started with the JVM. */
  public static long millis() {
    return millis;
  }

  public static boolean isUnderWay() {
    return underWay;
  }
}
