package io.memtrace.analyzer.footprint;

import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.Footprint.Kind;
import io.memtrace.analyzer.result.Footprint.Part;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The highest and the last reading of the resident size, and what the JVM said of itself then. */
final class ResidentSamples {
  /** JFR writes its periodic events one after the other, so one just after is the same moment. */
  private static final long SAME_TICK_NANOS = 50_000_000;

  /** A reading of the resident size, with the latest gauge of each kind. */
  record Sample(Gauge resident, Map<Gauge.Kind, Gauge> latest) {
    List<Part> jvmParts() {
      List<Part> parts = new ArrayList<>();
      Gauge collected = latest.get(Gauge.Kind.HEAP_COMMITTED);
      Gauge heap = latest.get(Gauge.Kind.NMT_HEAP);
      Gauge total = latest.get(Gauge.Kind.NMT_COMMITTED);
      Gauge other = latest.get(Gauge.Kind.NMT_OTHER);
      boolean nmtIsLater = heap != null && (collected == null || heap.time() > collected.time());
      add(parts, Kind.HEAP_COMMITTED, nmtIsLater ? heap : collected);
      if (total != null && heap != null && other != null) {
        long own = Math.max(0, total.bytes() - heap.bytes() - other.bytes());
        parts.add(new Part(Kind.NMT_JVM, "", own, total.time()));
      }
      add(parts, Kind.HEAP_USED, latest.get(Gauge.Kind.HEAP_USED));
      add(parts, Kind.DIRECT_BUFFERS, latest.get(Gauge.Kind.DIRECT_BUFFERS));
      add(parts, Kind.NMT_OTHER, other);
      add(parts, Kind.NMT_RESERVED, latest.get(Gauge.Kind.NMT_RESERVED));
      return parts;
    }

    private static void add(List<Part> parts, Kind kind, @Nullable Gauge gauge) {
      if (gauge != null) {
        parts.add(new Part(kind, "", gauge.bytes(), gauge.time()));
      }
    }
  }

  private final TimeRange window;
  private final Map<Gauge.Kind, Gauge> latest = new EnumMap<>(Gauge.Kind.class);
  private @Nullable Sample highest;
  private @Nullable Sample last;
  private long highestPeak = -1;
  private long firstPeakAfterWindow = Long.MAX_VALUE;

  /** By the end of the window; 0 if it was not read. */
  long peakResident;

  OptionalLong firstResident = OptionalLong.empty();

  final LargestFiles files = new LargestFiles();

  ResidentSamples(EventSource source, TimeRange window) {
    this.window = window;
    source.gauges(this::take);
  }

  /** The highest reading and the last, or none. */
  List<Sample> samples() {
    return highest == null || last == null ? List.of() : List.of(highest, last);
  }

  /** The peak never falls, so its first reading from the window's end on cannot be too low. */
  OptionalLong peakResidentBound() {
    return highestPeak < 0
        ? OptionalLong.empty()
        : OptionalLong.of(Math.min(highestPeak, firstPeakAfterWindow));
  }

  OptionalLong containerLimit() {
    Gauge limit = latest.get(Gauge.Kind.CONTAINER_LIMIT);
    return limit == null ? OptionalLong.empty() : OptionalLong.of(limit.bytes());
  }

  private void take(Gauge gauge) {
    follow(highest, gauge);
    follow(last, gauge);
    if (gauge.kind() == Gauge.Kind.RESIDENT
        && firstResident.isEmpty()
        && window.contains(gauge.time())) {
      firstResident = OptionalLong.of(gauge.bytes());
    }
    if (gauge.kind() == Gauge.Kind.PEAK_RESIDENT) {
      highestPeak = Math.max(highestPeak, gauge.bytes());
      if (gauge.time() >= window.to()) {
        firstPeakAfterWindow = Math.min(firstPeakAfterWindow, gauge.bytes());
      }
    }
    if (gauge.time() > window.to()) {
      return;
    }
    files.take(gauge);
    latest.put(gauge.kind(), gauge);
    boolean resident = gauge.kind() == Gauge.Kind.RESIDENT;
    if (resident || gauge.kind() == Gauge.Kind.PEAK_RESIDENT) {
      peakResident = Math.max(peakResident, gauge.bytes());
    }
    if (resident && gauge.time() >= window.from()) {
      last = new Sample(gauge, new EnumMap<>(latest));
      if (highest == null || gauge.bytes() >= highest.resident.bytes()) {
        highest = last;
      }
    }
  }

  private static void follow(@Nullable Sample sample, Gauge gauge) {
    if (sample != null && gauge.time() - sample.resident.time() <= SAME_TICK_NANOS) {
      sample.latest.put(gauge.kind(), gauge);
    }
  }
}
