package io.memtrace.analyzer.profiler;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.EventSink;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Extent;
import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.event.Names;
import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.model.Origin;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.Warning;
import io.memtrace.analyzer.result.Warning.Code;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** One session of async-profiler as a process, whose only space is {@code native:malloc}. */
public final class ProfiledProcess implements EventSource {
  public static final String SPACE = "native:malloc";

  private static final int CALLS_PER_STEP = 1 << 16;

  private final List<ProfilerChunk> chunks;
  private final EventSource jvm;
  private final ProfilerChunk last;
  private final long interval;
  private final SpaceInfo space;

  /** {@code jvm} has all else that was recorded of the same JVM, and the damage to the chunks. */
  public ProfiledProcess(List<ProfilerChunk> chunks, EventSource jvm) {
    this.chunks = chunks;
    this.jvm = jvm;
    last = chunks.get(chunks.size() - 1);
    interval = chunks.stream().mapToLong(chunk -> chunk.interval).max().orElseThrow();
    // No setting tells of nofree, but a JVM frees something all the time.
    boolean lacksFrees = chunks.stream().allMatch(chunk -> chunk.frees == 0);
    space = new SpaceInfo(SPACE, SpaceInfo.Location.PROCESS, false, interval > 1, lacksFrees);
  }

  @Override
  public Extent extent() {
    OptionalLong pid = chunks.get(0).pid();
    return new Extent(
        pid.isPresent() ? pid : jvm.extent().pid(),
        new TimeRange(chunks.get(0).chunk.header().startNanos(), last.endNanos),
        true,
        false,
        false,
        List.of(),
        last.isFinished() ? OptionalLong.empty() : OptionalLong.of(last.endNanos),
        List.of());
  }

  @Override
  public Names names() {
    return new Names(
        Map.of(CallReplay.ID, new Names.PathName(0, "(unscoped)", Set.of())),
        Map.of(CallReplay.ID, space),
        Map.of(),
        List.of());
  }

  @Override
  public List<Warning> warnings() {
    List<Warning> warnings = new ArrayList<>();
    if (!last.isFinished()) {
      warnings.add(
          new Warning(
              Code.UNFINISHED_CHUNK,
              "async-profiler was killed, or still ran, while it wrote %s. The last chunk lacks its"
                      .formatted(last.chunk.source())
                  + " call stacks and each thread's last calls, so memory that was freed may count"
                  + " as live. Stop the profiler first, or give it a short chunktime."));
    }
    if (space.sampled()) {
      warnings.add(
          new Warning(
              Code.SAMPLED,
              "async-profiler took one allocation for every %s, so all figures are estimates."
                      .formatted(Units.size(interval))
                  + " For exact ones, record with nativemem and no interval."));
    }
    if (space.lacksFrees()) {
      warnings.add(
          new Warning(
              Code.NO_FREES,
              "async-profiler recorded no frees, as with nofree. Only what was allocated is known,"
                  + " and not what is live or whether anything leaks. Record without nofree."));
    }
    return warnings;
  }

  @Override
  public void replay(EventSink sink, Set<Detail> details, Progress progress) {
    progress.begin("Analyzing", chunks.stream().mapToLong(c -> c.mallocs + c.frees).sum());
    try {
      CallReplay replay =
          new CallReplay(
              sink,
              extent().span(),
              interval,
              !space.lacksFrees(),
              details.contains(Detail.STACKS));
      replay.open();
      CallOrder order = new CallOrder(chunks);
      long calls = 0;
      for (CallOrder.Run call = order.next(); call != null; call = order.next()) {
        replay.take(call);
        if (++calls % CALLS_PER_STEP == 0) {
          progress.advance(CALLS_PER_STEP);
        }
      }
    } finally {
      progress.end();
    }
  }

  @Override
  public void gauges(Consumer<Gauge> sink) {
    jvm.gauges(sink);
  }

  @Override
  public void observations(Consumer<Observation> sink) {
    jvm.observations(sink);
  }

  @Override
  public Origin origin() {
    return jvm.origin();
  }

  @Override
  public List<Problem> damage() {
    return jvm.damage();
  }

  @Override
  public boolean isDamagedDuring(TimeRange when) {
    return jvm.isDamagedDuring(when);
  }
}
