package io.memtrace.analyzer.cli;

/** The exit statuses. Scripts depend on them. */
final class ExitStatus {
  static final int DONE = 0;
  static final int OVER_BUDGET = 1;
  static final int WRONG_USAGE = 2;

  /** Nothing usable in the input, or the output cannot be written. */
  static final int UNUSABLE = 3;

  static final int INEXACT = 4;

  private ExitStatus() {}
}
