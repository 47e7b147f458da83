package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.UsageException;
import picocli.CommandLine.Parameters;

/** The running JVM that a command attaches to. */
public final class PidParameter {
  @Parameters(paramLabel = "PID", description = "The JVM's process id, as jcmd -l lists it.")
  private long pid;

  public long get() {
    if (pid <= 0) {
      throw new UsageException(pid + " is not a process id; jcmd -l lists the JVMs");
    }
    return pid;
  }
}
