package io.memtrace.analyzer.event;

import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.model.Origin;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.Warning;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** One process's events, wherever they come from. Times are nanoseconds since the epoch. */
public interface EventSource {
  Extent extent();

  Names names();

  default Origin origin() {
    return Origin.UNKNOWN;
  }

  /** When memtrace began to count in the process, which may be long before its recording. */
  default OptionalLong trackedSince() {
    return OptionalLong.empty();
  }

  /** Hands over the gauges in order of time. */
  void gauges(Consumer<Gauge> sink);

  /** Hands over what is known of the whole process. Those of one kind come in order of time. */
  default void observations(Consumer<Observation> sink) {}

  /** Hands over every numbered event in order, on the calling thread. */
  void replay(EventSink sink, Set<Detail> details, Progress progress);

  /** What a reader must know of this kind of source. */
  default List<Warning> warnings() {
    return List.of();
  }

  /** What could not be read. A replay may find more. */
  List<Problem> damage();

  /** Whether the input for that time is cut or corrupt, as far as is known yet. */
  boolean isDamagedDuring(TimeRange when);
}
