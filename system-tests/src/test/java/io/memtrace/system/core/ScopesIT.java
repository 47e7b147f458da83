package io.memtrace.system.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.Allocation;
import io.memtrace.AllocationTotals;
import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Observation;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.Traffic;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules for scopes, as a recording shows them. */
class ScopesIT {
  private static final String SPACE = "scopes";
  private static final Executor NEW_THREAD = task -> new Thread(task).start();

  @TempDir Path folder;

  @Test
  void closingAnOuterScopeEndsThoseLeftOpenInsideIt() {
    Reported report =
        analyze(
            () -> {
              try (Scope top = Memtrace.scope("careless")) {
                Scope outer = Memtrace.scope("outer");
                Scope inner = Memtrace.scope("inner");
                outer.close();
                touch(11);
                inner.close();
                outer.close();
              }
            });

    assertThat(report.figure("careless", SPACE, "allocated")).isEqualTo(11);
    assertThat(report.absent("careless/outer", SPACE)).isTrue();
    assertThat(report.blocks()).hasSize(3).noneMatch(block -> block.has("partial"));
    assertThat(report.exact()).isTrue();
    assertThat(report.warnings()).contains("scope-misuse");
    assertThat(report.messages()).contains("careless/outer/inner");
  }

  @Test
  void aScopeClosedOnAnotherThreadLeavesItsOwnInTheParentAndHasNoThreadReadings() {
    Reported report =
        analyze(
            () -> {
              try (Scope top = Memtrace.scope("handover")) {
                Scope given = Memtrace.scope("given");
                CompletableFuture.runAsync(given::close, NEW_THREAD).join();
                touch(13);
              }
            });

    assertThat(report.figure("handover", SPACE, "allocated")).isEqualTo(13);
    assertThat(report.absent("handover/given", SPACE)).isTrue();
    assertThat(report.path("handover").has("heap_allocated")).isTrue();
    assertThat(report.path("handover/given").has("heap_allocated")).isFalse();
    assertThat(report.warnings()).contains("scope-misuse");
  }

  @Test
  void aTaskThatLeavesAScopeOpenDoesNotKeepItsThreadThere() {
    Reported report =
        analyze(
            () -> {
              try (Scope top = Memtrace.scope("pool")) {
                Memtrace.wrap(() -> assertThat(Memtrace.scope(null)).isNotNull()).run();
                touch(17);
              }
            });

    assertThat(report.figure("pool", SPACE, "allocated")).isEqualTo(17);
    assertThat(report.absent("pool/(null)", SPACE)).isTrue();
  }

  @Test
  void aFutureChainWorksInsideItsRequestAndMayCloseItAnywhere() {
    Reported report =
        analyze(
            () -> {
              Scope request = Memtrace.begin("chain");
              Executor inside = request.wrap(NEW_THREAD);
              touch(1000);
              CompletableFuture.runAsync(() -> touch(19), inside)
                  .thenRunAsync(() -> touch(23), inside)
                  .thenRunAsync(request::close, NEW_THREAD)
                  .join();
            });

    assertThat(Reported.figure(report.blocks().get(0), SPACE, "allocated")).isEqualTo(42);
    assertThat(report.warnings()).doesNotContain("scope-misuse");
  }

  @Test
  void concurrentThreadsGiveTheRecordingTheTotalsOfTraffic() {
    Traffic traffic = new Traffic();
    Space space = Space.named("contended");
    AtomicReferenceArray<Allocation> shared = new AtomicReferenceArray<>(64);

    Reported report =
        analyze(
            () ->
                IntStream.range(0, 6)
                    .mapToObj(
                        seed ->
                            CompletableFuture.runAsync(
                                () -> churn(seed, traffic, space, shared), NEW_THREAD))
                    .toList()
                    .forEach(CompletableFuture::join));

    AllocationTotals totals = traffic.allocations(space);
    assertThat(report.exact()).as(report.messages()).isTrue();
    assertThat(totals.requests()).isEqualTo(6 * 5000);
    assertThat(List.of("allocations", "allocated", "frees", "freed", "live"))
        .map(figure -> report.figure("contended", figure))
        .containsExactly(
            totals.requests(),
            totals.requestedBytes(),
            totals.frees(),
            totals.freedBytes(),
            totals.liveBytes());
    assertThat(report.json().at("/copies/unknown/bytes").asLong())
        .isEqualTo(traffic.copies(Direction.UNKNOWN).bytes());
    assertThat(report.blocks()).hasSize(6 * 5000);
  }

  @Test
  void theSettingReadsAllBlocksOrNoneAndTheDefaultReadsTheFirstHundredAndAFew() {
    assertThat(busyPath(Map.of("memtrace.Reading#blocks", "all")).get("calls_read").asInt())
        .isEqualTo(3000);
    JsonNode unread = busyPath(Map.of("memtrace.Reading#blocks", "none"));
    assertThat(unread.get("calls_read").asInt()).isZero();
    assertThat(unread.has("cpu_hwm")).isFalse();
    assertThat(busyPath(Map.of()).get("calls_read").asInt()).isBetween(100, 2999);
  }

  @Test
  void ofTwoRecordingsThatDifferTheOneThatWantsMoreReadingsWins() {
    JsonNode[] path = new JsonNode[1];
    InProcess.record(
        folder,
        Map.of("memtrace.Reading#blocks", "all"),
        () -> path[0] = busyPath(Map.of("memtrace.Reading#blocks", "none")));

    assertThat(path[0].get("calls_read").asInt()).isEqualTo(3000);
  }

  @Test
  void aStormOfFailuresKeepsTheFirstAndTheLastWithTheirHoldersOfThatMoment() {
    Space space = Space.named("storm");
    Reported report =
        analyze(
            () -> {
              try (Scope storm = Memtrace.scope("storm")) {
                List<Allocation> held =
                    IntStream.rangeClosed(1, 500)
                        .mapToObj(
                            attempt -> {
                              Memtrace.allocationFailed(space, attempt);
                              return Memtrace.allocated(space, 3);
                            })
                        .toList();
                held.forEach(Allocation::release);
              }
            });

    JsonNode failures = report.json().get("failed_allocations");
    assertThat(failures).hasSize(20);
    assertThat(failures.at("/0/holders")).isEmpty();
    assertThat(failures.at("/19/bytes").asInt()).isEqualTo(500);
    assertThat(failures.at("/19/holders/0/live").asInt()).isEqualTo(499 * 3);
    assertThat(report.messages()).contains("500 allocations failed");
    Path file = folder.resolve("in-process.jfr");
    String line = "Held then: 1.46 KiB, most by storm 1.46 KiB";
    assertThat(Cli.run("analyze", file, "--format", "flamegraph").out())
        .contains("Failed to allocate 500 B");
    assertThat(Cli.run("analyze", file, "--format", "folded").err()).contains(line);
    assertThat(Cli.run("analyze", file).out()).containsPattern("Held then by.*\nstorm +1.46 KiB");
    assertThat(Cli.run("leaks", file).out()).contains("Failed to allocate 500 B");
  }

  private JsonNode busyPath(Map<String, String> settings) {
    Runnable work = () -> IntStream.range(0, 3000).forEach(i -> Memtrace.scope("busy").close());
    return Cli.analyze(InProcess.record(folder, settings, work)).path("busy");
  }

  /** Threads free each other's memory, and race to release the same token. */
  private static void churn(
      int seed, Traffic traffic, Space space, AtomicReferenceArray<Allocation> shared) {
    SplittableRandom random = new SplittableRandom(seed);
    try (Observation observing = traffic.observe()) {
      for (int i = 0; i < 5000; i++) {
        try (Scope scope = Memtrace.scope("churn " + random.nextInt(3))) {
          int slot = random.nextInt(shared.length());
          Allocation earlier = shared.get(slot);
          shared.set(slot, Memtrace.allocated(space, random.nextInt(9973)));
          if (earlier != null) {
            earlier.release();
          }
          Memtrace.copied(Direction.UNKNOWN, random.nextInt(3));
        }
      }
    }
  }

  private Reported analyze(Runnable work) {
    return Cli.analyze(InProcess.record(folder, work), "--blocks");
  }

  private static void touch(int bytes) {
    Memtrace.allocated(Space.named(SPACE), bytes).release();
  }
}
