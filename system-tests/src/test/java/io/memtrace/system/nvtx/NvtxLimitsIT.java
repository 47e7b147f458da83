package io.memtrace.system.nvtx;

import static io.memtrace.system.nvtx.NvtxLibraries.agent;
import static io.memtrace.system.nvtx.NvtxLibraries.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a range or a call cannot be recorded, the program runs on and somebody is told. */
class NvtxLimitsIT {
  private static final String AGENT = "-javaagent:" + Traced.AGENT;
  private static final String UNTRACKED = "levels [-2, -2, -2]";

  @TempDir Path folder;

  @Test
  void anUnbalancedPopIsMisuseAndClosesNoScope() {
    assertThat(record("unbalanced").out()).contains("unbalanced pop -1", "late pop 0");

    Reported report = report();
    assertThat(report.warnings()).containsExactly("scope-misuse");
    assertThat(report.messages())
        .contains("2 scopes", "innocent/(unbalanced NVTX pop)", "It closed nothing");
    assertThat(report.figure("innocent", "java", "allocated")).isEqualTo(23);
    assertThat(report.figure("(unscoped)", "java", "allocated")).isEqualTo(29);
    assertThat(report.figure("later", "java", "allocated")).isEqualTo(31);
  }

  @Test
  void aThreadWhoseStackIsTooSmallOrTheLibrarysOwnMemoryIsCountedAsLost() {
    assertThat(record("small", "given").out()).contains("small stack 1", "given stack 1");

    Reported report = report();
    assertThat(report.warnings()).contains("reports-lost");
    assertThat(report.paths()).doesNotContainKey("small stack");
  }

  @Test
  @Tag("slow")
  void aCallThatWaitedWhileAnotherThreadAllocatedKeepsItsRangeButIsNotExact() {
    record("overtaken");

    Reported report = report();
    assertThat(report.warnings()).contains("reports-lost");
    assertThat(report.figure("overtaken", "device:0", "allocated")).isEqualTo(11);
    assertThat(report.figure("device:0", "live")).isZero();
  }

  @Test
  @Tag("slow")
  void aCriticalRegionMayWaitForALibrarysThreadWhoseCallsAreThenCountedAsLost() {
    program("awaited")
        .flags("-XX:+UseSerialGC", "-Xms16m", "-Xmx16m", agent(folder.resolve("ranges.jfr")))
        .run()
        .expect(0);

    assertThat(report().warnings()).containsExactly("reports-lost");
  }

  @Test
  void aCriticalDowncallIsCountedAsLostAndAPlainOneIsRecorded() {
    assumeTrue(Runtime.version().feature() >= 22, "critical downcalls need JDK 22");
    assertThat(record("downcalls").out()).contains("downcall levels [0, 0]");

    Reported report = report();
    assertThat(report.warnings()).containsExactly("reports-lost");
    assertThat(report.figure("downcall", "device:0", "allocated")).isEqualTo(9001);
  }

  @Test
  @Tag("slow")
  void aConstructorsRangeWaitsForALookupAndIsCountedAsLostWithoutOne() {
    record("plugin");

    assertThat(report().warnings()).containsExactly("reports-lost");
  }

  @Test
  void aDestructorThatMarksRangesAndJoinsAWorkerDoesNotHangAnExit() {
    norAnyOtherEnd("exit");
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"halt", "names"})
  void norAnyOtherEnd(String last) {
    Jvm jvm = program("worker", last).flags(AGENT + "=nvtx=on,cuda=native");

    assertThat(jvm.run().expect(0).out()).contains("worker joined");
  }

  @Test
  void aProfilerKeepsTheInjection() {
    Outcome outcome =
        program("nest", "child")
            .flags(AGENT + "=nvtx=on")
            .environment("NVTX_INJECTION64_PATH", folder.resolve("profiler.so").toString())
            .run()
            .expect(0);

    assertThat(outcome.err()).contains("NVTX ranges are not recorded", "profiler.so");
    assertThat(outcome.out()).contains(UNTRACKED, "child has variable true");
  }

  @Test
  void withoutTheOptionNvtxFindsNoTool() {
    assertThat(program("nest").flags(AGENT).run().expect(0).out()).contains(UNTRACKED);
  }

  @Test
  @Tag("slow")
  void aLateStartGetsOnlyTheLibrariesThatHaveNotCalledNvtxYet() {
    try (Child jvm = program("names", "wait", "nest", "small").start()) {
      jvm.awaitOutput("waiting");
      Child.run(
              Cli.command(
                  "attach", jvm.pid(), "--load", "--agent", "nvtx=on", "--duration", "100ms"))
          .expect(0);
      jvm.say("");

      Outcome outcome = jvm.finish().expect(0);
      assertThat(outcome.out()).contains(UNTRACKED, "small stack 1");
      assertThat(outcome.err()).contains("libraries that have called NVTX already");
    }
  }

  private Outcome record(Object... steps) {
    return program(steps).flags(agent(folder.resolve("ranges.jfr"))).run().expect(0);
  }

  private Reported report() {
    return Cli.analyze(folder.resolve("ranges.jfr"));
  }
}
