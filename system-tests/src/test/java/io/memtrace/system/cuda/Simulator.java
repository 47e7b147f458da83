package io.memtrace.system.cuda;

import jcuda.runtime.JCuda;

/** Controls the simulated driver from inside a JVM that runs over it. */
public final class Simulator {
  static {
    // The stand-in for JCuda's runtime library holds these methods too.
    JCuda.initialize();
  }

  private Simulator() {}

  /**
   * Makes the next call of one driver function fail, also when the runtime makes it.
   *
   * @param function its name in {@code driver.c}, such as {@code cuMemFree_v2}
   * @return the status
   */
  public static native int failNext(String function, int status);

  /** Makes every call that needs a context fail, as after a kernel's fault; 0 ends that. */
  public static native int fault(int status);

  /** How many calls the driver has had. */
  public static native int calls();
}
