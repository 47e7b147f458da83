package io.memtrace.system.production;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Memtrace;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The library under abuse. A deadlock or a full heap fails the child, and so the test. */
@Tag("slow")
class HostSafetyIT {
  /**
   * Starting a thread takes some 100 microseconds: a long run has -Dthreads=1000000 -Dpatience=900.
   */
  private static final int THREADS = Integer.getInteger("threads", 10_000);

  @TempDir Path folder;

  @Test
  void firstCallsRaceWithStartsDumpsAndStopsWithoutADeadlock() {
    Path file = folder.resolve("last.jfr");
    Jvm.withoutLibrary(FirstCalls.class)
        .arguments(Jvm.locationOf(Memtrace.class), file)
        .run()
        .expect(0);

    assertThat(Cli.processes(file))
        .hasSize(FirstCalls.COPIES)
        .allSatisfy(
            copy -> {
              assertThat(copy.messages()).isEmpty();
              assertThat(copy.figure("host", "live")).isEqualTo(100 * FirstCalls.THREADS);
            });
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void theHeapStaysFlatOverScopesThreadsAndLabelsWithRequestIds() {
    Outcome outcome =
        Jvm.of(Flood.class)
            .optimized()
            .flags("-Xmx32m", "-XX:+UseSerialGC")
            .arguments(THREADS)
            .run()
            .expect(0);

    assertThat(outcome.out().lines().map(Long::parseLong))
        .as("bytes by which the heap grew, over scopes, threads and labels")
        .hasSize(3)
        .allMatch(growth -> growth < 100_000);
  }

  @Test
  void aCheckpointAtTheLimitsDoesNotMakeAnIdleJvmRotate() throws IOException {
    Path file = folder.resolve("limits.jfr");
    Jvm.of(AtTheLimits.class).arguments(file).run().expect(0);

    assertThat(Chunks.of(file)).hasSize(1);
    Reported report = Cli.analyze(file, "--space", "space 0");
    assertThat(report.warnings()).as(report.messages()).containsExactly("limit-reached");
    assertThat(report.figure("space 0", "live")).isEqualTo(AtTheLimits.SCOPES * AtTheLimits.BYTES);
  }
}
