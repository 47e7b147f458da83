package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.event.Observation.Quantity;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.event.WatchedProcess;
import io.memtrace.analyzer.model.ResidentKind;
import io.memtrace.analyzer.model.ResidentSample;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.query.Query;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Finding;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/** An invented process, together with what its JVM and the kernel say of it. */
final class Story {
  static final long MIB = 1 << 20;
  static final long SECOND = 1_000_000_000;

  /** Null for a JVM without memtrace. */
  final InventedProcess program;

  private final List<Observation> seen = new ArrayList<>();
  private final Map<ResidentKind, Long> resident = new EnumMap<>(ResidentKind.class);
  private final long start;
  private long time;
  long trackedMappings;

  private Story(InventedProcess program) {
    this.program = program;
    start = program == null ? 1000 * SECOND : program.now() + InventedProcess.TICK / 2;
    time = start;
  }

  static Story withoutMemtrace() {
    return new Story(null);
  }

  /** Its JVM has a heap of 100 MiB, and 10 MiB of each other kind. */
  static Story underAgent(String... untracked) {
    InventedProcess program = new InventedProcess();
    program.takeSites();
    for (String space : List.of("native:malloc", "native:mmap", "mapped:file", "pool:netty")) {
      program.track(space, List.of(untracked).contains(space) ? 256 : 0);
    }
    program.turnLight();
    Story story = new Story(program);
    program.startRecording();
    for (ResidentKind kind : ResidentKind.values()) {
      story.resident.put(kind, (kind == ResidentKind.JAVA_HEAP ? 100 : 10) * MIB);
    }
    story.level(Quantity.MAX_HEAP, 100 * MIB);
    story.readMap();
    return story;
  }

  long now() {
    return time;
  }

  /** Under the agent: each step ends with a checkpoint and a reading of the kernel's map. */
  void steps(int count, IntConsumer step) {
    for (int i = 0; i < count; i++) {
      step.accept(i);
      program.checkpoint();
      time = program.now() - InventedProcess.TICK / 2;
      readMap();
    }
  }

  /** Runs once at once, and then after each further second. */
  void seconds(int count, IntConsumer second) {
    long from = time;
    for (int i = 0; i <= count; i++) {
      time = from + i * SECOND;
      second.accept(i);
    }
  }

  void grow(ResidentKind kind, long bytes) {
    resident.merge(kind, bytes, Long::sum);
  }

  void level(Quantity quantity, long value) {
    see(new Observation.Level(time, quantity, "", value));
  }

  void collect(long committed, long before, long after) {
    see(new Observation.Heap(time, committed, before, false));
    see(new Observation.Heap(time, committed, after, true));
  }

  void see(Observation observation) {
    seen.add(observation);
  }

  void readMap() {
    long sum = resident.values().stream().mapToLong(bytes -> bytes).sum();
    see(
        new Observation.Breakdown(
            new ResidentSample(time, sum, Map.copyOf(resident)), trackedMappings));
  }

  Explanation why() {
    long from = program == null ? start : program.extent().span().from();
    long to = program == null ? time : Math.max(time, program.extent().span().to());
    WatchedProcess process = new WatchedProcess(42, new TimeRange(from, to), seen, program);
    return new Query(null, null, null, null, true)
        .select(List.of(process), Progress.NONE)
        .get(0)
        .why();
  }

  static List<Finding> grown(Explanation answer) {
    return answer.findings().stream().filter(Finding::hasGrown).toList();
  }

  static Finding only(Explanation answer, Cause cause) {
    List<Finding> all = answer.findings().stream().filter(each -> each.cause() == cause).toList();
    if (all.size() != 1) {
      throw new AssertionError("not one finding of " + cause + " in " + answer.findings());
    }
    return all.get(0);
  }
}
