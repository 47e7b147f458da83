package io.memtrace.analyzer.input;

/**
 * Something in the input that could not be read.
 *
 * @param source the name of the file
 * @param cause what is wrong, where, and what to do
 * @param foreign whether it is in a chunk that cannot have held memtrace's events
 */
public record Problem(String source, String cause, boolean foreign) {
  public Problem(String source, String cause) {
    this(source, cause, false);
  }

  @Override
  public String toString() {
    return source + ": " + cause;
  }
}
