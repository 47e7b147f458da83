package io.memtrace.micrometer;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.List;

/**
 * Publishes off-heap and GPU memory, as the agent and the library count it.
 *
 * <ul>
 *   <li>{@code memtrace.live}, {@code memtrace.allocated} and {@code memtrace.allocations.failed}
 *       have the tag {@code space}.
 *   <li>{@code memtrace.holder.live} also has {@code path} and {@code site}. It covers the 10
 *       largest holders of each space, and 50 in all.
 * </ul>
 *
 * <p>A daemon thread for each registry adds and removes meters as holders come and go, until this
 * or the registry is closed.
 */
public final class MemtraceMetrics implements MeterBinder, AutoCloseable {
  private final List<Binding> bindings = new ArrayList<>();

  /** Creates a binder that has no registry yet. */
  public MemtraceMetrics() {}

  @Override
  public synchronized void bindTo(MeterRegistry registry) {
    if (bindings.stream().noneMatch(binding -> binding.serves(registry))) {
      bindings.add(Binding.start(registry, new Ledgers()));
    }
  }

  /** Ends the threads, and removes the meters. */
  @Override
  public synchronized void close() {
    bindings.forEach(Binding::close);
    bindings.clear();
  }
}
