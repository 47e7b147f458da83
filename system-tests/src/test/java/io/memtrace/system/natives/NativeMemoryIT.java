package io.memtrace.system.natives;

import static io.memtrace.system.natives.CallsLibrary.libraries;
import static io.memtrace.system.natives.NativeProgram.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A JNI library whose every size is known, from the call to the report. */
class NativeMemoryIT {
  private static final String MALLOC = "native:malloc";
  private static final String MMAP = "native:mmap";

  private static String library;

  @TempDir Path folder;

  @BeforeAll
  static void buildLibrary(@TempDir Path shared) {
    library = CallsLibrary.flag(shared);
  }

  @ParameterizedTest
  @ValueSource(strings = {"full", "light"})
  void totalsAreRightToTheByteByPathAndByLibrary(String settings) {
    Reported report = record(program("sizes"), settings);

    assertHoldsTheSizes(report);
    assertThat(figures(report, "load/parse", "allocations", "allocated", "frees"))
        .containsExactly(2L, 320_010L, 0L);
    assertThat(figures(report, "clean", "frees", "freed", "live"))
        .containsExactly(1L, 300_007L, 0L);
    assertThat(report.json().get("from_start").asBoolean()).isTrue();
    assertThat(report.figure("map", MMAP, "freed")).isEqualTo(MIB);
    // A huge page can make more resident than was touched.
    assertThat(report.figure(MMAP, "resident")).isBetween((long) MIB, 3L * MIB);
    assertThat(report.exact()).as(report.messages()).isEqualTo(settings.equals("full"));
    assertThat(report.json().at("/spaces/native:malloc/complete").asBoolean()).isTrue();
  }

  @Test
  void aLateRecordingKnowsWhatWasAllocatedBeforeIt() {
    Path file = folder.resolve("late.jfr");
    program("sizes", "late").flags("-Dlate=" + file).run().expect(0);

    Reported report = Cli.analyze(file);
    assertHoldsTheSizes(report);
    assertThat(report.json().get("from_start").asBoolean()).isFalse();
    assertThat(figures(report, "load/parse", "initial", "allocations"))
        .containsExactly(20_003L, 0L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"full", "light"})
  void aKilledJvmLeavesItsBalances(String settings) {
    try (Child jvm = startOnDisk(program("sizes", "wait"), settings)) {
      awaitOnDisk("clean", "freed");
      jvm.kill();
    }

    assertHoldsTheSizes(Cli.analyze(folder.resolve("repository")));
  }

  @Test
  void theHighestCheckpointNamesWhoHeldMemoryThatIsGoneAgain() {
    try (Child jvm = startOnDisk(program("spike"), "light")) {
      awaitOnDisk("spike", "live");
      jvm.finish().expect(0);
    }

    assertThat(figures(Cli.analyze(folder.resolve("run.jfr")), "spike", "at_highest", "live"))
        .containsExactly(100L * MIB, 0L);
  }

  @Test
  void aWrappedTaskIsInItsScopeAndOtherThreadsAreNotAndTheJvmsFreeIsSeen() {
    Reported report = record(program("threads"), "light");

    assertThat(figures(report, "request", "allocated", "live")).containsExactly(75_004L, 5003L);
    assertThat(libraries(report, MALLOC)).containsEntry(CallsLibrary.NAME, 16_005_007L);
  }

  @ParameterizedTest(name = "carriers: {0}")
  @ValueSource(ints = {1, 2})
  void eachVirtualThreadKeepsItsScopeFromCarrierToCarrier(int carriers) {
    assumeTrue(Runtime.version().feature() >= 21, "virtual threads need JDK 21");
    Jvm jvm =
        program("virtual")
            .optimized()
            .flags("-XX:CompileThresholdScaling=0.05")
            .flags("-Djdk.virtualThreadScheduler.parallelism=" + carriers);

    Reported report = record(jvm, "light");

    for (long number = 1; number <= NativeProgram.VIRTUAL_THREADS; number++) {
      assertThat(report.figure("thread " + number, MALLOC, "live"))
          .isEqualTo(number * NativeProgram.TURNS);
    }
  }

  @Test
  void aVirtualThreadThatLeavesItsCarrierInsideJfrDoesNotLeaveThatUncounted() {
    assumeTrue(Runtime.version().feature() >= 21, "virtual threads need JDK 21");
    Path file = folder.resolve("late.jfr");

    program("recorder", "late")
        .flags("-Dlate=" + file, "-Djdk.virtualThreadScheduler.parallelism=8")
        .run()
        .expect(0);

    assertThat(libraries(Cli.analyze(file), MALLOC)).containsEntry(CallsLibrary.NAME, 1_000_000L);
  }

  @Test
  void aPluginInWhichNothingIsLookedUpIsPatchedWithNoRecording() throws IOException {
    Path plugin = Files.createDirectory(folder.resolve("plugin"));
    CallsLibrary.flag(plugin);
    Path file = folder.resolve("late.jfr");

    program("plugin", "late")
        .flags("-Dlate=" + file, "-Dplugin=" + plugin.resolve(CallsLibrary.NAME))
        .run()
        .expect(0);

    assertThat(Cli.analyze(file).figure("plugin", MALLOC, "live")).isEqualTo(8009);
  }

  @Test
  void mallocAndFreeAreSeenThroughJna() {
    Reported report = record(program("jna").classPath(Traced.jars("jna-")), "light");

    assertThat(report.figure("jna", MALLOC, "live")).isEqualTo(540_018);
  }

  @Test
  void mallocAndFreeAreSeenThroughFfm() {
    assumeTrue(Runtime.version().feature() >= 22, "FFM needs JDK 22");
    Reported report = record(program("ffm"), "light");

    assertThat(report.figure("ffm", MALLOC, "live")).isEqualTo(40_009);
    assertThat(libraries(report, MALLOC)).containsEntry("(FFM)", 40_009L);
  }

  @Test
  void aNullFromMallocIsAFailedAllocationWithItsHolders() {
    JsonNode failures = record(program("fail"), "full").json().get("failed_allocations");

    assertThat(failures).hasSize(1);
    assertThat(failures.at("/0/path/0").asText()).isEqualTo("greedy");
    assertThat(failures.at("/0/bytes").asLong()).isEqualTo(1L << 60);
    assertThat(failures.at("/0/holders/0").toString()).contains("cache", "3000017");
  }

  @ParameterizedTest
  @ValueSource(strings = {"POSIX_SPAWN", "FORK", "VFORK"})
  void childProcessesStartWhileAnotherThreadAllocates(String mechanism) {
    Jvm jvm = program("spawn").flags("-Djdk.lang.Process.launchMechanism=" + mechanism);
    Path file = folder.resolve("run.jfr");

    Outcome outcome = jvm.recording(file, Jvm.settings("light")).run().expect(0);

    assertThat(outcome.out()).isEqualTo("7".repeat(30));
    assertThat(Cli.analyze(file).warnings()).containsExactly("totals-only");
  }

  @Test
  void aFullTableMakesItsSpaceIncompleteAndTheReportSaysWhy() {
    Reported report = record(program("mappings"), "light");

    assertThat(report.json().at("/spaces/native:mmap/complete").asBoolean(true)).isFalse();
    assertThat(report.json().at("/spaces/native:malloc/complete").asBoolean()).isTrue();
    assertThat(report.warnings()).contains("space-incomplete", "reports-lost");
    assertThat(report.messages()).contains("full");
  }

  private static void assertHoldsTheSizes(Reported report) {
    assertThat(report.figure("load", MALLOC, "live")).isEqualTo(21_015);
    assertThat(report.figure("load/parse", MALLOC, "live")).isEqualTo(20_003);
    assertThat(report.figure("map", MMAP, "live")).isEqualTo(7 * MIB);
    assertThat(libraries(report, MALLOC)).containsEntry(CallsLibrary.NAME, 21_015L);
    assertThat(libraries(report, MMAP)).containsEntry(CallsLibrary.NAME, 7L * MIB);
  }

  private static List<Long> figures(Reported report, String path, String... names) {
    return report.figures(path, MALLOC, names);
  }

  private static Jvm program(Object... steps) {
    return Jvm.of(NativeProgram.class)
        .flags("-javaagent:" + Traced.AGENT, library)
        .arguments(steps);
  }

  private Reported record(Jvm jvm, String settings) {
    jvm.recording(folder.resolve("run.jfr"), Jvm.settings(settings)).run().expect(0);
    return Cli.analyze(folder.resolve("run.jfr"));
  }

  private Child startOnDisk(Jvm jvm, String settings) {
    Child child =
        jvm.flags("-XX:FlightRecorderOptions:repository=" + folder.resolve("repository"))
            .recording(folder.resolve("run.jfr"), Jvm.settings(settings))
            .start();
    child.awaitOutput("waiting");
    return child;
  }

  /** Waits until JFR has written a checkpoint in which a path has some of a figure. */
  private void awaitOnDisk(String path, String figure) {
    Child.await(
        path + " on disk",
        () -> {
          Outcome outcome = Cli.run("analyze", "--format", "json", folder.resolve("repository"));
          return outcome.status() == 0
              && Reported.parse(outcome.out()).stream()
                  .map(report -> report.paths().get(path))
                  .anyMatch(
                      entry ->
                          entry != null
                              && entry.path("spaces").path(MALLOC).path(figure).asLong() > 0);
        });
  }
}
