package io.memtrace.analyzer.input;

/**
 * Something in the input that could not be read.
 *
 * @param source the name of the file
 * @param cause what is wrong, where, and what to do
 */
public record Problem(String source, String cause) {
  @Override
  public String toString() {
    return source + ": " + cause;
  }
}
