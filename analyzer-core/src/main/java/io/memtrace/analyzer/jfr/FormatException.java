package io.memtrace.analyzer.jfr;

/** Bytes that are not what the format says. Damaged files raise many, so it has no stack trace. */
public final class FormatException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public FormatException(String message) {
    super(message, null, false, false);
  }
}
