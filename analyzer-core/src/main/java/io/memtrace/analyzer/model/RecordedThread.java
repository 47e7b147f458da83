package io.memtrace.analyzer.model;

/**
 * A thread of the recorded program.
 *
 * @param id JFR's id for it, unique in its JVM
 * @param name its name or, if it has none, one made from the id
 */
public record RecordedThread(long id, String name) {
  public static final RecordedThread UNKNOWN = new RecordedThread(0, "(unknown)");
}
