package io.memtrace.micrometer;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** Keeps a registry's meters in step with the ledger. A registry must not change in a scrape. */
final class Binding {
  private static final long LEAST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long MOST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** So the updates take half a percent of a core. */
  private static final int PAUSE_PER_UPDATE = 200;

  /** The value is kept here, since its meter would let it be collected. */
  private record Registered(Meter meter, DoubleSupplier value) {}

  private final MeterRegistry registry;
  private final Supplier<Map<Series, Long>> snapshots;
  private final Scrapes scrapes;
  private final Map<Series, Registered> meters = new HashMap<>();
  private boolean closed;

  Binding(MeterRegistry registry, Supplier<Map<Series, Long>> snapshots) {
    this.registry = registry;
    this.snapshots = snapshots;
    this.scrapes = new Scrapes(snapshots, registry.config().clock());
  }

  static Binding start(MeterRegistry registry, Supplier<Map<Series, Long>> snapshots) {
    Binding binding = new Binding(registry, snapshots);
    binding.update();
    Thread thread = new Thread(null, binding::follow, "memtrace meters", 0, false);
    thread.setDaemon(true);
    thread.start();
    return binding;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean serves(MeterRegistry other) {
    return registry == other;
  }

  synchronized void update() {
    Set<Series> wanted = closed ? Set.of() : snapshots.get().keySet();
    for (Series series : Set.copyOf(meters.keySet())) {
      Registered gone = wanted.contains(series) ? null : meters.remove(series);
      if (gone != null) {
        registry.remove(gone.meter);
      }
    }
    for (Series series : wanted) {
      meters.computeIfAbsent(series, this::register);
    }
  }

  synchronized void close() {
    closed = true;
    update();
    notifyAll();
  }

  private Registered register(Series series) {
    DoubleSupplier value = () -> scrapes.valueOf(series);
    return new Registered(series.register(registry, value), value);
  }

  private synchronized void follow() {
    long pause = LEAST_PAUSE_NANOS;
    while (!closed && !registry.isClosed()) {
      try {
        TimeUnit.NANOSECONDS.timedWait(this, pause);
        long start = System.nanoTime();
        update();
        long paced = PAUSE_PER_UPDATE * (System.nanoTime() - start);
        pause = Math.max(LEAST_PAUSE_NANOS, Math.min(paced, MOST_PAUSE_NANOS));
      } catch (InterruptedException | OutOfMemoryError passing) {
        // The meters matter most when memory is short, so only closing ends this.
      }
    }
  }
}
