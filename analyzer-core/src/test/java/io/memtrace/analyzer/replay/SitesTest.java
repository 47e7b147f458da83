package io.memtrace.analyzer.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.FrameOptions;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.query.Analyzed;
import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import io.memtrace.analyzer.result.SiteShare;
import io.memtrace.analyzer.result.Warning;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How the ledger's sites split a path, and continue it as frames. */
class SitesTest {
  private static final String MAIN = "app.Main.main:5";
  private static final String EXPORT = "app.Exporter.handle:41";
  private static final String LOGIN = "app.Login.handle:7";
  private static final String EXPORTED = "(unscoped)/app.Main.main/app.Exporter.handle";

  private final InventedProcess program = new InventedProcess();

  SitesTest() {
    program.takeSites();
  }

  @Test
  void aLightRecordingHasFramesAndStaysWithoutLosses() {
    program.turnLight();
    program.checkpoint();
    program.allocate(100, MAIN, EXPORT);
    program.free(program.allocate(30, MAIN, LOGIN));
    program.allocate(7);

    Analyzed result = Analyzed.of(program);
    assertThat(result.figure(EXPORTED, Figure.LIVE)).isEqualTo(100);
    assertThat(result.figure("(unscoped)/app.Main.main", Figure.ALLOCATED)).isEqualTo(130);
    assertThat(result.figure("(unscoped)", Figure.LIVE)).isEqualTo(107);
    assertThat(result.warnings()).containsExactly(Warning.Code.TOTALS_ONLY);
    assertThat(result.process().sites())
        .extracting(each -> each.site().label(), SiteFigures::live)
        .containsExactly(
            tuple("Exporter.handle:41", 100L), tuple("Login.handle:7", 0L), tuple(null, 7L));
  }

  @Test
  void framesFromTheLedgerLackThePeaksThatTheirPathHas() {
    program.free(program.allocate(100, MAIN, EXPORT));

    Analyzed result = Analyzed.of(program);
    assertThat(result.process().exact()).isTrue();
    assertThat(result.figure("(unscoped)", Figure.AT_PEAK)).isEqualTo(100);
    assertThat(result.figure("(unscoped)", Figure.DELTA)).isZero();
    assertThat(result.find(EXPORTED, "host", Figure.PEAK)).isEmpty();
    assertThat(result.find(EXPORTED, "host", Figure.AT_PEAK)).isEmpty();
  }

  @Test
  void aLateRecordingNamesMemoryFromBeforeIt() {
    program.allocate(100, MAIN, EXPORT);
    program.startRecording();
    program.allocate(10, MAIN, EXPORT);

    Analyzed result = Analyzed.of(program);
    assertThat(result.figure(EXPORTED, Figure.INITIAL)).isEqualTo(100);
    assertThat(result.figure(EXPORTED, Figure.ALLOCATED)).isEqualTo(10);
    assertThat(result.figure(EXPORTED, Figure.LIVE)).isEqualTo(110);
  }

  @Test
  void estimatesAreCutToFitTheirPathAndExactSitesAreNot() {
    program.allocate(500, LOGIN);
    program.estimate(program.allocate(200, EXPORT), 300);
    program.estimate(program.allocate(100, MAIN), 100);

    Analyzed result = Analyzed.of(program);
    assertThat(result.figure(Figure.LIVE)).isEqualTo(800);
    assertThat(result.process().sites())
        .extracting(SiteFigures::live, SiteFigures::estimated)
        .containsExactly(tuple(500L, false), tuple(225L, true), tuple(75L, true));
    assertThat(result.path("(unscoped)/app.Exporter.handle").isEstimated("host")).isTrue();
    assertThat(result.path("(unscoped)").isEstimated("host")).isFalse();
  }

  @Test
  void anExactSiteThatIsOutOfDateIsCutAndMarked() {
    InventedProcess.Memory freed = program.allocate(60, EXPORT);
    program.allocate(40, EXPORT);
    program.totalsCheckpoint();
    program.free(freed);
    program.crash(0);

    assertThat(Analyzed.of(program).process().sites())
        .extracting(SiteFigures::live, SiteFigures::estimated)
        .containsExactly(tuple(40L, true));
  }

  @Test
  void eventsWithStacksWinAndTheLedgerNamesOnlyWhatIsOlder() {
    program.allocate(100, LOGIN);
    program.startRecording();
    program.recordStacks();
    program.free(program.allocate(50, MAIN, EXPORT));
    program.allocate(10, MAIN, EXPORT);

    Analyzed result = Analyzed.of(program);
    assertThat(result.figure(EXPORTED, Figure.PEAK)).isEqualTo(50);
    assertThat(result.figure(EXPORTED, Figure.LIVE)).isEqualTo(10);
    assertThat(result.figure(EXPORTED, Figure.ALLOCATIONS)).isEqualTo(2);
    assertThat(result.figure("(unscoped)/app.Login.handle", Figure.LIVE)).isEqualTo(100);
  }

  @Test
  void aSiteKnowsWhatItHeldAtTheHighestCheckpoint() {
    program.track("native:malloc", 0);
    InventedProcess.NativeMemory first =
        program.allocateNative("native:malloc", "libz.so", 90, MAIN, EXPORT);
    program.totalsCheckpoint();
    program.free(first);
    program.allocateNative("native:malloc", "libz.so", 20, MAIN, EXPORT);

    Analyzed result = Analyzed.of(program);
    assertThat(result.find(EXPORTED, "native:malloc", Figure.AT_HIGHEST)).hasValue(90);
    assertThat(result.find(EXPORTED, "native:malloc", Figure.LIVE)).hasValue(20);
    assertThat(result.find(EXPORTED, "native:malloc", Figure.HIGHEST)).isEmpty();
  }

  @Test
  void linesSplitFramesOnlyWhenAskedFor() {
    program.allocate(1, "app.A.run:1");
    program.allocate(2, "app.A.run:2");
    AnalysisRun run = Analyzed.run(program, 0, Long.MAX_VALUE);

    assertThat(run.figures().paths())
        .extracting(PathFigures::label)
        .containsExactly("(unscoped)", "app.A.run");
    assertThat(run.with(true, new FrameOptions(true, OwnCode.DEFAULT)).figures().paths())
        .extracting(PathFigures::label)
        .containsExactly("(unscoped)", "app.A.run:1", "app.A.run:2");
  }

  @Test
  void theLastOfManyFailuresNamesItsSitesByBalancesOutsideAnyCheckpoint() {
    program.track("pool:netty", 0);
    List<InventedProcess.NativeMemory> held = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      held.add(program.allocateNative("pool:netty", null, 10, MAIN, EXPORT));
      program.failBetweenCheckpoints("pool:netty", 5);
    }
    held.forEach(program::free);

    ProcessFigures result = Analyzed.of(program).process();
    FailedAllocation last = result.failedAllocations().get(FailedAllocation.KEPT - 1);
    assertThat(result.exact()).isTrue();
    assertThat(result.failures()).isEqualTo(30);
    assertThat(last.live()).isEqualTo(300);
    assertThat(last.holders().get(0).sites())
        .extracting(share -> share.site().label(), SiteShare::live)
        .containsExactly(tuple("Exporter.handle:41", 300L));
  }
}
