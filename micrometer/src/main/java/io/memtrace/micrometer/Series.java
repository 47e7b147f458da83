package io.memtrace.micrometer;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.BaseUnits;
import java.util.function.DoubleSupplier;

/** One meter with its tags. */
record Series(Kind kind, Tags tags) {
  enum Kind {
    LIVE,
    ALLOCATED,
    FAILED,
    HOLDER
  }

  /** The meter holds its value weakly. */
  Meter register(MeterRegistry registry, DoubleSupplier value) {
    return switch (kind) {
      case LIVE ->
          gauge("memtrace.live", "Memory that is allocated and not yet freed", value)
              .register(registry);
      case HOLDER ->
          gauge("memtrace.holder.live", "Live memory of one of the largest holders", value)
              .register(registry);
      case ALLOCATED ->
          counter("memtrace.allocated", "All memory that was ever allocated", value)
              .baseUnit(BaseUnits.BYTES)
              .register(registry);
      case FAILED ->
          counter("memtrace.allocations.failed", "Requests that got no memory", value)
              .register(registry);
    };
  }

  private Gauge.Builder<DoubleSupplier> gauge(String name, String meaning, DoubleSupplier value) {
    return Gauge.builder(name, value, DoubleSupplier::getAsDouble)
        .description(meaning)
        .baseUnit(BaseUnits.BYTES)
        .tags(tags);
  }

  private FunctionCounter.Builder<DoubleSupplier> counter(
      String name, String meaning, DoubleSupplier value) {
    return FunctionCounter.builder(name, value, DoubleSupplier::getAsDouble)
        .description(meaning)
        .tags(tags);
  }
}
