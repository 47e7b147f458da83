package io.memtrace.analyzer;

/** The command was used wrongly. The message says what to type instead. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }
}
