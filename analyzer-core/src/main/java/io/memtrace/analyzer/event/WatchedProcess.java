package io.memtrace.analyzer.event;

import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.model.Origin;
import io.memtrace.analyzer.model.TimeRange;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A running JVM as it was seen from outside, together with what it recorded meanwhile.
 *
 * @param recorded null if it could not record
 */
public record WatchedProcess(
    long pid, TimeRange span, List<Observation> seen, @Nullable EventSource recorded)
    implements EventSource {
  @Override
  public Extent extent() {
    OptionalLong id = OptionalLong.of(pid);
    boolean opens = recorded != null && recorded.extent().opensWithCheckpoint();
    return new Extent(id, span, opens, false, false, List.of(), OptionalLong.empty(), List.of());
  }

  /** The file of the recording was a temporary one. */
  @Override
  public Origin origin() {
    return recorded == null ? Origin.UNKNOWN : new Origin(null, recorded.origin().host());
  }

  @Override
  public Names names() {
    return recorded == null ? new Names(Map.of(), Map.of(), Map.of(), List.of()) : recorded.names();
  }

  @Override
  public void gauges(Consumer<Gauge> sink) {}

  @Override
  public void observations(Consumer<Observation> sink) {
    seen.forEach(sink);
    if (recorded != null) {
      recorded.observations(sink);
    }
  }

  @Override
  public void replay(EventSink sink, Set<Detail> details, Progress progress) {
    if (recorded != null) {
      recorded.replay(sink, details, progress);
    }
  }

  @Override
  public List<Problem> damage() {
    return recorded == null ? List.of() : recorded.damage();
  }

  @Override
  public boolean isDamagedDuring(TimeRange when) {
    return recorded != null && recorded.isDamagedDuring(when);
  }
}
