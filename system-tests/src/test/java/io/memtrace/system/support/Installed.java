package io.memtrace.system.support;

/** Finds the programs that some tests need beside the JDK. */
public final class Installed {
  private Installed() {}

  /** Skips the test if the program is not on the PATH, or in CI fails it. */
  public static String require(String name) {
    Machine.require(Machine.has(name), name + " on the PATH");
    return Machine.find(name).orElseThrow().toString();
  }
}
