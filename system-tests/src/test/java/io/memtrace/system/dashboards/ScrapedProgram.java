package io.memtrace.system.dashboards;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.micrometer.MemtraceMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Prints one scrape. */
public final class ScrapedProgram {
  private static final List<ByteBuffer> KEPT = new ArrayList<>();

  private ScrapedProgram() {}

  public static void main(String[] arguments) {
    try (var scope = Memtrace.scope("say \"hi\"\n")) {
      KEPT.add(ByteBuffer.allocateDirect(40_009));
      Memtrace.allocated(Space.named("slabs"), 711);
    }
    var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new MemtraceMetrics().bindTo(registry);
    System.out.print(registry.scrape());
  }
}
