package io.memtrace.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Allocation;
import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BindingTest {
  private final MockClock clock = new MockClock();
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT, new PrometheusRegistry(), clock);
  private final Ledgers ledgers = new Ledgers();
  private final AtomicInteger snapshots = new AtomicInteger();
  private final Binding binding =
      new Binding(
          registry,
          () -> {
            snapshots.incrementAndGet();
            return ledgers.get();
          });
  private final List<Allocation> held = new ArrayList<>();

  @AfterEach
  void release() {
    held.forEach(Allocation::release);
  }

  @Test
  void eachSpaceHasItsFiguresAndItsHolders() {
    hold("figures", "load", 700);
    hold("figures", "load", 50).release();
    Memtrace.allocationFailed(Space.named("figures"), 1);

    binding.update();
    System.gc();

    assertThat(lines("memtrace_"))
        .contains(
            "memtrace_live_bytes{space=\"figures\"} 700.0",
            "memtrace_allocated_bytes_total{space=\"figures\"} 750.0",
            "memtrace_allocations_failed_total{space=\"figures\"} 1.0",
            "memtrace_holder_live_bytes{path=\"load\",site=\"(none)\",space=\"figures\"} 700.0");
  }

  @Test
  void eachScrapeTakesOneSnapshotAndIsCurrent() {
    hold("scrapes", "a", 1);
    binding.update();
    snapshots.set(0);

    assertThat(lines("memtrace_live")).contains("memtrace_live_bytes{space=\"scrapes\"} 1.0");
    hold("scrapes", "a", 2);
    assertThat(lines("memtrace_live")).contains("memtrace_live_bytes{space=\"scrapes\"} 3.0");
    assertThat(snapshots).hasValue(2);
  }

  @Test
  void aMeterThatIsReadLongAfterTheOthersIsCurrent() {
    hold("later", "a", 1);
    binding.update();
    registry.get("memtrace.live").tag("space", "later").gauge().value();
    hold("later", "a", 2);
    clock.add(Duration.ofSeconds(2));

    assertThat(registry.get("memtrace.allocated").tag("space", "later").functionCounter().count())
        .isEqualTo(3);
  }

  @Test
  void onlyTheLargestHoldersHaveSeriesAndEverySpaceHasSome() {
    for (int holder = 1; holder <= 30; holder++) {
      hold("few", "h" + holder, holder);
    }
    binding.update();
    assertThat(lines("memtrace_holder"))
        .hasSize(10)
        .allMatch(line -> line.matches(".* (2[1-9]|30).0"));

    for (int i = 0; i < 200; i++) {
      hold("many" + i % 10, "h" + i, 1 << 30);
    }
    binding.update();
    assertThat(lines("memtrace_holder"))
        .hasSize(50)
        .anyMatch(line -> line.endsWith("\"few\"} 30.0"));
  }

  @Test
  void aLongPathKeepsItsEnd() {
    try (var outer = Memtrace.scope("x".repeat(250))) {
      hold("long", "inner", 1);
    }
    binding.update();

    assertThat(registry.get("memtrace.holder.live").gauge().getId().getTag("path"))
        .hasSize(200)
        .startsWith("...x")
        .endsWith("x/inner");
  }

  @Test
  @Timeout(120)
  void aHolderGetsASeriesByItselfAndLeavesNoneBehind() throws InterruptedException {
    try (MemtraceMetrics metrics = new MemtraceMetrics()) {
      metrics.bindTo(registry);
      Allocation memory = hold("passing", "a", 1);
      while (lines("memtrace_holder").isEmpty()) {
        Thread.sleep(20);
      }
      memory.release();
      while (!lines("memtrace_holder").isEmpty()) {
        Thread.sleep(20);
      }
      assertThat(lines("memtrace_live")).contains("memtrace_live_bytes{space=\"passing\"} 0.0");
    }
    assertThat(registry.getMeters()).isEmpty();
  }

  private Allocation hold(String space, String label, long bytes) {
    try (var scope = Memtrace.scope(label)) {
      Allocation memory = Memtrace.allocated(Space.named(space), bytes);
      held.add(memory);
      return memory;
    }
  }

  private List<String> lines(String start) {
    return registry.scrape().lines().filter(line -> line.startsWith(start)).toList();
  }
}
