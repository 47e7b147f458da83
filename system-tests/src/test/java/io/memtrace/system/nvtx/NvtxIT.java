package io.memtrace.system.nvtx;

import static io.memtrace.system.nvtx.RangesProgram.SHORT_RANGES;
import static io.memtrace.system.nvtx.RangesProgram.THREADS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One program that uses NVTX and CUDA rightly, wherever a library may. Nothing may be lost. */
class NvtxIT {
  private static final String DEVICE = "device:0";

  private static Outcome outcome;
  private static Reported report;

  @BeforeAll
  static void run(@TempDir Path folder) {
    Path recording = folder.resolve("ranges.jfr");
    outcome =
        NvtxLibraries.program("nest", "overlap", "names", "start", "virtual", "hazards", "child")
            // Under this collector a critical region holds collections off, and the check sees it.
            .flags("-Xcheck:jni", "-XX:+UseSerialGC", "-Xmn2m", NvtxLibraries.agent(recording))
            .run()
            .expect(0);
    report = Cli.analyze(recording);
  }

  @Test
  void theReportIsExactAndTheJvmFindsNoMisuseOfJni() {
    assertThat(report.warnings()).as(report.messages()).isEmpty();
    assertThat(report.exact()).isTrue();
    // JDK 17 complains of its own Instrumentation.
    assertThat(outcome.out() + outcome.err())
        .doesNotContainPattern("(?i)warning(?!.*\\s+at sun.instrument)");
  }

  @Test
  void rangesAndScopesNestBothWaysAcrossJniCalls() {
    assertThat(javaBytes("outer/range/inner/deep")).isEqualTo(3);
    assertThat(javaBytes("outer")).isEqualTo(3 + 5);
    assertThat(outcome.out()).contains("levels [0, 1, 1]", "last pop 0");
  }

  @Test
  void aMallocInsideARangeCountsForIt() {
    assertThat(report.figure("outer/range", "native:malloc", "live")).isEqualTo(70_001);
  }

  @Test
  void aRangeInALibrarysConstructorIsRecorded() {
    assertThat(calls("constructor")).isOne();
  }

  @Test
  void eachDomainHasAStackOfItsOwn() {
    assertThat(javaBytes("first/in domain")).isEqualTo(7);
    assertThat(outcome.out()).contains("domain [0, 0]");
  }

  @Test
  void aPopLeavesOpenAScopeThatBeganInsideItsRange() {
    assertThat(javaBytes("popped early/goes on")).isEqualTo(11);
    assertThat(javaBytes("(unscoped)")).isEqualTo(13);
  }

  @Test
  void everyKindOfNameBecomesALabel() {
    assertThat(report.paths().keySet())
        .filteredOn(path -> path.startsWith("names/"))
        .map(path -> path.substring("names/".length()))
        .containsExactlyInAnyOrder(
            "narrow é",
            "broken \uFFFD",
            "wide é€😀",
            "😀".repeat(256),
            "registered",
            "registered wide",
            "(unnamed)",
            "pushed wide",
            "started wide",
            "started with attributes",
            "started in domain");
    assertThat(calls("names/(unnamed)")).isEqualTo(2);
  }

  @Test
  void aStartedRangeIsABlockThatIsNotCurrentAndEndsOnAnyThread() {
    assertThat(calls("starter/started")).isOne();
    assertThat(report.absent("starter/started", "java")).isTrue();
    assertThat(javaBytes("starter")).isEqualTo(19);
  }

  @Test
  void eachVirtualThreadHasRangesOfItsOwn() {
    assumeTrue(Runtime.version().feature() >= 21, "virtual threads need JDK 21");
    for (int number = 1; number <= THREADS; number++) {
      assertThat(javaBytes("virtual " + number)).isEqualTo(100L * number);
    }
    assertThat(outcome.out()).contains("virtual level 0\n".repeat(THREADS));
  }

  @Test
  void aPendingExceptionSurvives() {
    assertThat(outcome.out()).contains("same exception true");
    assertThat(report.figure("pending", DEVICE, "peak")).isEqualTo(1001);
  }

  @Test
  void whatHappensInCriticalRegionsArrivesInOrderAfterThem() {
    assertThat(report.figure("copying/critical/inner", DEVICE, "peak")).isEqualTo(2003);
    assertThat(calls("copying/critical/short")).isEqualTo(SHORT_RANGES);
    assertThat(outcome.out()).contains("critical level 0");
  }

  @Test
  void aLibrarysOwnThreadsAreRecordedAndLeaveTheJvmAsTheyEnd() {
    assertThat(calls("native thread/step")).isEqualTo(THREADS * 1000);
    assertThat(report.figure("native thread/step", DEVICE, "allocated"))
        .isEqualTo(THREADS * 1000 * 3001);
    assertThat(report.figure(DEVICE, "live")).isZero();
    assertThat(outcome.out()).contains("errno kept true", "still attached 0");
  }

  @Test
  void aLibraryAttachesItsThreadAsItWouldWithoutTheAgentAndTheRangeGoesOn() {
    assertThat(outcome.out())
        .contains("called back on theirs, daemon false\n".repeat(2), "callback level 0");
    assertThat(javaBytes("around callbacks")).isEqualTo(2 * 17);
    assertThat(report.figure("around callbacks/between", DEVICE, "allocated")).isEqualTo(2 * 4001);
  }

  @Test
  void aForkedChildRunsOnUnrecorded() {
    assertThat(outcome.out()).contains("child status 42");
    assertThat(report.paths()).doesNotContainKey("child");
  }

  @Test
  void neitherJavaNorItsChildrenSeeTheVariable() {
    assertThat(outcome.out()).contains("child has variable false", "\nvariable null");
  }

  private static long javaBytes(String path) {
    return report.figure(path, "java", "allocated");
  }

  private static long calls(String path) {
    return report.path(path).get("calls").asLong();
  }
}
