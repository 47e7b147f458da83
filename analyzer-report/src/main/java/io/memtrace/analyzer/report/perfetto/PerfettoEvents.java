package io.memtrace.analyzer.report.perfetto;

import com.carrotsearch.hppc.LongHashSet;
import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.listener.HeldBytes;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.report.json.CommonKeys;
import io.memtrace.analyzer.report.json.Json;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.result.Block;
import io.memtrace.analyzer.result.FailedAllocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes one process's trace events as the analysis reaches them. A viewer sorts them itself. */
final class PerfettoEvents implements Listener {
  private static final int LANES_REMEMBERED = 1 << 16;

  private interface Fields {
    void write() throws IOException;
  }

  private final JsonGenerator json;
  private final long pid;
  private final long origin;
  private final Options options;
  private final Lanes lanes = new Lanes();
  private final LongHashSet named = new LongHashSet();
  private final Set<LiveSpace> counted = new LinkedHashSet<>();
  private final Set<LiveSpace> corrected = new LinkedHashSet<>();
  private long windowStart;

  /** {@code origin} is the time that the trace calls 0. */
  PerfettoEvents(JsonGenerator json, long pid, long origin, Options options) {
    this.json = json;
    this.pid = pid;
    this.origin = origin;
    this.options = options;
  }

  void nameProcess(String name) {
    event("M", "process_name", origin, 0, () -> {}, () -> json.writeStringField("name", name));
  }

  void failed(FailedAllocation failure) {
    if (options.shows(failure.space())) {
      event(
          "i",
          "allocation failed",
          failure.time(),
          0,
          () -> json.writeStringField("s", "p"),
          () -> {
            json.writeStringField("path", String.join("/", failure.path().labels()));
            json.writeStringField("space", failure.space());
            json.writeNumberField("bytes", failure.bytes());
          });
    }
  }

  @Override
  public Set<Detail> details() {
    return Set.of(Detail.THREADS, Detail.BLOCKS);
  }

  @Override
  public void started(long time, List<HeldBytes> held) {
    windowStart = time;
    held.stream().map(HeldBytes::space).distinct().forEach(space -> count(space, time));
  }

  @Override
  public void blockBegan(Event event) {
    lanes.began(event.thread().id(), event.number());
  }

  @Override
  public void blockEnded(Block block) {
    long start = block.began() ? block.start() : windowStart;
    long lane = lanes.ended(block, start);
    nameLane(lane, block);
    event(
        "X",
        block.path().label(),
        start,
        lane,
        () -> microseconds("dur", block.end() - start),
        () -> describe(block, lane));
  }

  @Override
  public void changed(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
    count(space, event.time());
  }

  @Override
  public void corrected(long time, ScopePath owner, LiveSpace space, long bytes, long count) {
    corrected.add(space);
  }

  @Override
  public void balanced(long time) {
    corrected.forEach(space -> count(space, time));
    corrected.clear();
  }

  @Override
  public void totalsBalanced(long time, List<? extends LiveSpace> spaces, List<HeldBytes> changes) {
    spaces.stream()
        .filter(space -> space.live() > 0 || counted.contains(space))
        .forEach(space -> count(space, time));
  }

  @Override
  public void finished(long time) {
    counted.addAll(corrected);
    List.copyOf(counted).forEach(space -> count(space, time));
  }

  private void count(LiveSpace space, long time) {
    if (options.shows(space.name()) && !space.info.lacksFrees()) {
      counted.add(space);
      event(
          "C",
          space.name(),
          time,
          0,
          () -> {},
          () -> {
            json.writeNumberField("live", space.live());
            Json.number("resident", space.libraries().resident(), json);
          });
    }
  }

  private void nameLane(long lane, Block block) {
    if (named.size() > LANES_REMEMBERED) {
      named.clear();
    }
    if (named.add(lane)) {
      String name =
          lane < Lanes.FIRST_SPARE
              ? block.thread().name()
              : "overlapping blocks " + (lane - Lanes.FIRST_SPARE + 1);
      event("M", "thread_name", origin, lane, () -> {}, () -> json.writeStringField("name", name));
    }
  }

  private void describe(Block block, long lane) throws IOException {
    if (lane >= Lanes.FIRST_SPARE) {
      json.writeStringField("thread", block.thread().name());
    }
    Json.flag("partial", !block.began() || !block.ended(), json);
    CommonKeys.numbers(Reading.ALL, block.readings(), json);
    for (Direction direction : block.copies().directions()) {
      json.writeNumberField(direction + ".bytes", block.copies().bytes().orZero(direction));
    }
    CommonKeys.spaces(block.spaces(), Figure.ALL, options, json);
  }

  private void event(String phase, String name, long time, long lane, Fields more, Fields args) {
    try {
      json.writeStartObject();
      json.writeStringField("ph", phase);
      json.writeStringField("name", name);
      json.writeNumberField("pid", pid);
      json.writeNumberField("tid", lane);
      microseconds("ts", time - origin);
      more.write();
      json.writeObjectFieldStart("args");
      args.write();
      json.writeEndObject();
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Exact decimals, since rounding could push a slice past the end of the one around it. */
  private void microseconds(String key, long nanos) throws IOException {
    json.writeFieldName(key);
    json.writeNumber(BigDecimal.valueOf(nanos, 3).toPlainString());
  }
}
