package io.memtrace.analyzer.trace;

import io.memtrace.analyzer.jfr.Struct;
import java.util.Set;
import java.util.function.Consumer;

/** Turns the events that measure the whole process into {@link Gauge}s. */
final class Gauges {
  static final Set<String> EVENT_TYPES = Set.of("memtrace.Reading");

  private Gauges() {}

  static void read(Struct event, long time, Consumer<Gauge> sink) {
    positive(new Gauge(Gauge.Kind.RESIDENT, "", time, event.number("resident")), sink);
    positive(new Gauge(Gauge.Kind.PEAK_RESIDENT, "", time, event.number("peakResident")), sink);
    if (event.flag("deviceRead")) {
      String device = "device:" + event.number("device");
      sink.accept(new Gauge(Gauge.Kind.DEVICE_USED, device, time, event.number("deviceUsed")));
    }
  }

  /** These events write 0 or less for what they could not measure. */
  private static void positive(Gauge gauge, Consumer<Gauge> sink) {
    if (gauge.bytes() > 0) {
      sink.accept(gauge);
    }
  }
}
