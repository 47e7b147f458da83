package io.memtrace.analyzer.process;

/** The operating system on which the command runs. */
public final class Platform {
  public static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

  private Platform() {}
}
