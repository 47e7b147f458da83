package io.memtrace.benchmarks.programs;

import java.lang.management.ManagementFactory;

/** Prints the CPU time of the main thread, which has started the JVM and its agents. */
public final class StartUp {
  private StartUp() {}

  public static void main(String[] arguments) {
    System.out.print(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
    System.out.println(" ns");
  }
}
