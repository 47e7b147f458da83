package io.memtrace.analyzer.event;

import io.memtrace.analyzer.model.TimeRange;

/** Takes one process's events in the order of their numbers. */
public interface EventSink {
  void event(Event event);

  /**
   * Says that numbers are missing before the next event.
   *
   * @param inFlight the events were still being written when the recording was dumped, and count as
   *     not having happened yet
   */
  void missing(long count, TimeRange when, boolean inFlight);
}
