package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.event.Gauge.Kind;
import io.memtrace.analyzer.jfr.Struct;
import java.util.Map;
import java.util.function.Consumer;

/** Turns an event that measures the whole process, the JDK's too, into {@link Gauge}s. */
record GaugeReader(Struct event, long time, Consumer<Gauge> sink) {
  /** By the name of the event's type. */
  static final Map<String, Consumer<GaugeReader>> READERS =
      Map.of(
          "memtrace.Reading",
          GaugeReader::reading,
          "memtrace.MappedFile",
          GaugeReader::mappedFile,
          "jdk.ResidentSetSize",
          in -> in.read(Kind.RESIDENT, "size").read(Kind.PEAK_RESIDENT, "peak"),
          "jdk.GCHeapSummary",
          GaugeReader::heap,
          "jdk.DirectBufferStatistics",
          in -> in.add(Kind.DIRECT_BUFFERS, in.event.number("memoryUsed")),
          "jdk.NativeMemoryUsageTotal",
          in -> in.read(Kind.NMT_COMMITTED, "committed").read(Kind.NMT_RESERVED, "reserved"),
          "jdk.NativeMemoryUsage",
          GaugeReader::nativeCategory,
          "jdk.ContainerConfiguration",
          GaugeReader::container);

  private void reading() {
    read(Kind.RESIDENT, "resident").read(Kind.PEAK_RESIDENT, "peakResident");
    if (event.flag("deviceRead")) {
      sink.accept(Gauge.ofDevice(event.number("device"), time, event.number("deviceUsed")));
    }
  }

  private void mappedFile() {
    String name = SerialText.of(event, "name");
    if (name != null) {
      sink.accept(new Gauge(Kind.FILE_MAPPED, name, time, event.number("mapped")));
      sink.accept(new Gauge(Kind.FILE_RESIDENT, name, time, event.number("resident")));
    }
  }

  private void heap() {
    Struct space = event.struct("heapSpace");
    if (space != null) {
      new GaugeReader(space, time, sink).read(Kind.HEAP_COMMITTED, "committedSize");
      read(Kind.HEAP_USED, "heapUsed");
    }
  }

  private void nativeCategory() {
    if ("Java Heap".equals(event.text("type"))) {
      read(Kind.NMT_HEAP, "committed");
    } else if ("Other".equals(event.text("type"))) {
      add(Kind.NMT_OTHER, event.number("committed"));
    }
  }

  private void container() {
    if (event.number("memoryLimit") < ObservationReader.IMPOSSIBLE_SIZE) {
      read(Kind.CONTAINER_LIMIT, "memoryLimit");
    }
  }

  /** These fields have 0 or less for what could not be measured. */
  private GaugeReader read(Kind kind, String field) {
    if (event.number(field) > 0) {
      add(kind, event.number(field));
    }
    return this;
  }

  private void add(Kind kind, long bytes) {
    sink.accept(new Gauge(kind, "", time, bytes));
  }
}
