package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.event.Gauge.Kind;
import io.memtrace.analyzer.jfr.Struct;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Turns the events that measure the whole process, the JDK's too, into {@link Gauge}s. */
final class GaugeReader {
  private interface Reader {
    void read(GaugeReader gauges, Struct event);
  }

  /** Version 1 of cgroups says "no limit" with a number near the largest long. */
  private static final long NO_LIMIT = 1L << 60;

  private static final Map<String, Reader> READERS =
      Map.of(
          "memtrace.Reading", GaugeReader::reading,
          "jdk.ResidentSetSize", GaugeReader::residentSetSize,
          "jdk.GCHeapSummary", GaugeReader::heap,
          "jdk.DirectBufferStatistics", GaugeReader::directBuffers,
          "jdk.NativeMemoryUsageTotal", GaugeReader::nativeTotal,
          "jdk.NativeMemoryUsage", GaugeReader::nativeCategory,
          "jdk.ContainerConfiguration", GaugeReader::container);

  static final Set<String> EVENT_TYPES = READERS.keySet();

  private final long time;
  private final Consumer<Gauge> sink;

  private GaugeReader(long time, Consumer<Gauge> sink) {
    this.time = time;
    this.sink = sink;
  }

  static void read(Struct event, long time, Consumer<Gauge> sink) {
    Reader reader = READERS.get(event.type().name());
    if (reader != null) {
      reader.read(new GaugeReader(time, sink), event);
    }
  }

  private void reading(Struct event) {
    positive(Kind.RESIDENT, event.number("resident"));
    positive(Kind.PEAK_RESIDENT, event.number("peakResident"));
    if (event.flag("deviceRead")) {
      sink.accept(Gauge.ofDevice(event.number("device"), time, event.number("deviceUsed")));
    }
  }

  private void residentSetSize(Struct event) {
    positive(Kind.RESIDENT, event.number("size"));
    positive(Kind.PEAK_RESIDENT, event.number("peak"));
  }

  private void heap(Struct event) {
    Struct space = event.struct("heapSpace");
    if (space != null) {
      positive(Kind.HEAP_COMMITTED, space.number("committedSize"));
      positive(Kind.HEAP_USED, event.number("heapUsed"));
    }
  }

  private void directBuffers(Struct event) {
    add(Kind.DIRECT_BUFFERS, event.number("memoryUsed"));
  }

  private void nativeTotal(Struct event) {
    positive(Kind.NMT_COMMITTED, event.number("committed"));
    positive(Kind.NMT_RESERVED, event.number("reserved"));
  }

  private void nativeCategory(Struct event) {
    String category = event.text("type");
    if ("Java Heap".equals(category)) {
      positive(Kind.NMT_HEAP, event.number("committed"));
    } else if ("Other".equals(category)) {
      add(Kind.NMT_OTHER, event.number("committed"));
    }
  }

  private void container(Struct event) {
    long limit = event.number("memoryLimit");
    positive(Kind.CONTAINER_LIMIT, limit < NO_LIMIT ? limit : 0);
  }

  /** These events write 0 or less for what they could not measure. */
  private void positive(Kind kind, long bytes) {
    if (bytes > 0) {
      add(kind, bytes);
    }
  }

  private void add(Kind kind, long bytes) {
    sink.accept(new Gauge(kind, "", time, bytes));
  }
}
