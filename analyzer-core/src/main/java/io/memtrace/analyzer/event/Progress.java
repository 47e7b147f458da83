package io.memtrace.analyzer.event;

/** Hears how far a pass over the input has come. Any thread may call it. */
public interface Progress {
  Progress NONE = new Progress() {};

  default void begin(String pass, long total) {}

  default void advance(long amount) {}

  default void end() {}
}
