package io.memtrace.analyzer;

/** What was asked for makes no sense, or does not fit the input. The message says what would. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }
}
