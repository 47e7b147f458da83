package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.event.Observation.Quantity;
import io.memtrace.analyzer.model.ResidentKind;
import io.memtrace.analyzer.model.ResidentSample;
import io.memtrace.analyzer.model.TimeRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Sorts a process's observations into series. Those of each kind must come in order of time. */
final class Observed implements Consumer<Observation> {
  private static final int MOST_SAMPLES = 600;

  final TimeRange window;
  final HeapUse heap;
  final Census census;

  /** The resident size as the breakdowns have it, which is the sum of their parts. */
  final Series brokenDown;

  final Series trackedMappings;
  private final Map<ResidentKind, Series> parts = new EnumMap<>(ResidentKind.class);
  private final Set<ResidentKind> untold = EnumSet.noneOf(ResidentKind.class);
  private final Map<Quantity, Map<String, Series>> levels = new EnumMap<>(Quantity.class);
  private long highestReading;
  boolean exited;
  boolean crashed;

  Observed(TimeRange window) {
    this.window = window;
    heap = new HeapUse(window);
    census = new Census(window);
    brokenDown = new Series(window);
    trackedMappings = new Series(window);
    for (ResidentKind kind : ResidentKind.values()) {
      parts.put(kind, new Series(window));
    }
  }

  @Override
  public void accept(Observation observation) {
    if (observation instanceof Observation.Level level) {
      levels
          .computeIfAbsent(level.quantity(), unused -> new TreeMap<>())
          .computeIfAbsent(level.of(), unused -> new Series(window))
          .add(level.time(), level.value());
      heap.watched |= level.quantity() == Quantity.MAX_HEAP;
      if (level.quantity() == Quantity.RESIDENT) {
        noteResident(level.time(), level.value());
      }
    } else if (observation instanceof Observation.Breakdown breakdown) {
      add(breakdown.sample());
      trackedMappings.add(breakdown.time(), breakdown.trackedMappings());
    } else if (observation instanceof Observation.Heap use) {
      heap.add(use);
    } else if (observation instanceof Observation.Exit exit) {
      exited = true;
      crashed |= exit.crashed();
    } else {
      census.add(observation);
    }
  }

  private void add(ResidentSample sample) {
    brokenDown.add(sample.time(), sample.resident());
    parts.forEach((kind, part) -> part.add(sample.time(), sample.parts().getOrDefault(kind, 0L)));
    if (noteResident(sample.time(), sample.resident())) {
      parts.keySet().stream()
          .filter(kind -> !sample.parts().containsKey(kind))
          .forEach(untold::add);
    }
  }

  /** Returns whether it lies within the window. */
  private boolean noteResident(long time, long bytes) {
    boolean within = window.contains(time);
    highestReading = Math.max(highestReading, within ? bytes : 0);
    return within;
  }

  private boolean hasBreakdown() {
    return brokenDown.times().length > 0;
  }

  /** The resident size that the findings must add up to. */
  Series resident() {
    return hasBreakdown() ? brokenDown : level(Quantity.RESIDENT);
  }

  /** The kernel's own peak counts only if it rose in the window, or that opens with the JVM. */
  long peak(boolean fromStart) {
    Series peak = level(Quantity.PEAK_RESIDENT);
    long atEnd = peak.latest(window.to());
    return Math.max(highestReading, fromStart || atEnd > peak.first() ? atEnd : 0);
  }

  /** The resident size without what a container is not killed for: pages of files, and doubles. */
  Series charged() {
    return resident().minus(trackedMappings).minus(level(Quantity.HEAP_COUNTED_AGAIN));
  }

  /** Empty unless every breakdown in the window could tell that kind. */
  Series part(ResidentKind kind) {
    Series part = parts.get(kind);
    return part != null && hasBreakdown() && !untold.contains(kind) ? part : new Series(window);
  }

  Series level(Quantity quantity) {
    return level(quantity, "");
  }

  Series level(Quantity quantity, String of) {
    return partsOf(quantity).getOrDefault(of, new Series(window));
  }

  Map<String, Series> partsOf(Quantity quantity) {
    return levels.getOrDefault(quantity, Map.of());
  }

  /** At the moments of the first of them that has any. */
  Series sum(Collection<Series> all) {
    return all.stream()
        .filter(series -> !series.isEmpty())
        .findFirst()
        .orElse(new Series(window))
        .withLevels(time -> all.stream().mapToLong(series -> series.at(time)).sum());
  }

  /** Real readings, the first and the last among them. */
  List<ResidentSample> samples() {
    Series resident = resident();
    long[] times = resident.times();
    int count = Math.min(times.length, MOST_SAMPLES);
    List<ResidentSample> samples = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long time = times[i * (times.length - 1) / Math.max(1, count - 1)];
      Map<ResidentKind, Long> told = new EnumMap<>(ResidentKind.class);
      for (ResidentKind kind : ResidentKind.values()) {
        if (!part(kind).isEmpty()) {
          told.put(kind, part(kind).at(time));
        }
      }
      long rest = resident.at(time) - told.values().stream().mapToLong(bytes -> bytes).sum();
      told.computeIfPresent(ResidentKind.OTHER, (kind, bytes) -> bytes + rest);
      samples.add(new ResidentSample(time, resident.at(time), Map.copyOf(told)));
    }
    return List.copyOf(samples);
  }
}
