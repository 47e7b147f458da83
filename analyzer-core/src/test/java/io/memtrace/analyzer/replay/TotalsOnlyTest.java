package io.memtrace.analyzer.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.event.InventedProcess.NativeMemory;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.query.Analyzed;
import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.Footprint;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.result.Warning;
import io.memtrace.analyzer.timeline.Timeline;
import io.memtrace.analyzer.timeline.TimelineBuilder;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Spaces that only checkpoints tell of. */
class TotalsOnlyTest {
  private static final String MALLOC = "native:malloc";
  private final InventedProcess program = new InventedProcess();

  @BeforeEach
  void startTheAgent() {
    program.track(MALLOC, 0);
    program.startRecording();
  }

  @Test
  void aFullRecordingStaysFullAndExactAndHasNoPeakThere() {
    program.hold("load", 5);
    NativeMemory scratch = malloc("zip", "libz", 100);
    malloc("zip", "libz", 7);
    program.totalsCheckpoint();
    program.in("tidy", () -> program.free(scratch));

    Analyzed result = Analyzed.of(program);

    assertThat(result.warnings()).isEmpty();
    assertThat(result.figure(Figure.PEAK)).isEqualTo(5);
    assertThat(result.find(null, "host", Figure.HIGHEST)).isEmpty();
    assertThat(result.find(null, MALLOC, Figure.HIGHEST)).hasValue(107);
    assertThat(result.find("zip", MALLOC, Figure.LIVE)).hasValue(7);
    assertThat(result.find("zip", MALLOC, Figure.ALLOCATIONS)).hasValue(2);
    assertThat(result.find("tidy", MALLOC, Figure.DELTA)).hasValue(-100);
    for (Figure figure : List.of(Figure.PEAK, Figure.AT_PEAK, Figure.HWM, Figure.BLOCK_PEAK)) {
      assertThat(result.find("zip", MALLOC, figure)).isEmpty();
    }
  }

  @Test
  void aLightRecordingStaysLightAndMissesNothing() {
    program.turnLight();
    program.startRecording();
    malloc("zip", "libz", 100);
    program.totalsCheckpoint();

    Analyzed result = Analyzed.of(program);

    assertThat(result.process().light()).isTrue();
    assertThat(result.warnings()).containsExactly(Warning.Code.TOTALS_ONLY);
    assertThat(result.find("zip", MALLOC, Figure.AT_HIGHEST)).hasValue(100);
  }

  @Test
  void aLightRecordingThatLosesSuchACheckpointSaysSo() {
    program.turnLight();
    program.startRecording();
    malloc("zip", "libz", 100);
    program.losingEvents(program::totalsCheckpoint);
    program.totalsCheckpoint();

    assertThat(Analyzed.of(program).warnings()).contains(Warning.Code.EVENTS_MISSING);
  }

  @Test
  void memoryThatPassesBetweenPathsIsNeverCountedTwice() {
    program.begin("job");
    malloc("second", "libz", 1);
    NativeMemory first = malloc("first", "libz", 100);
    program.checkpoint();
    program.free(first);
    malloc("second", "libz", 90);

    Analyzed result = Analyzed.of(program);

    assertThat(result.find(null, MALLOC, Figure.HIGHEST)).hasValue(101);
    assertThat(result.find("job", MALLOC, Figure.HIGHEST)).hasValue(101);
    assertThat(result.find("job/second", MALLOC, Figure.HIGHEST)).hasValue(91);
    assertThat(result.find("job/second", MALLOC, Figure.AT_HIGHEST)).hasValue(1);
  }

  @Test
  void aCheckpointThatACrashCutShortChangesNothing() {
    malloc("zip", "libz", 10);
    program.totalsCheckpoint();
    malloc("zip", "libz", 200);
    malloc("store", "librocks", 3000);
    program.totalsCheckpoint();
    program.crash(1);

    Analyzed result = Analyzed.of(program);

    assertThat(result.warnings()).isEmpty();
    assertThat(result.find(null, MALLOC, Figure.ALLOCATED)).hasValue(10);
    assertThat(space(result).libraries().holding())
        .extracting(Libraries.Library::live)
        .containsExactly(10L);
  }

  @Test
  void aWindowRunsFromCheckpointToCheckpoint() {
    NativeMemory early = malloc("zip", "libz", 1000);
    program.totalsCheckpoint();
    program.free(early);
    malloc("zip", "libz", 10);
    program.totalsCheckpoint();
    long from = program.now();
    malloc("zip", "libz", 20);
    program.totalsCheckpoint();
    long to = program.now();
    malloc("zip", "libz", 40);

    Analyzed result = Analyzed.between(program, from, to);

    assertThat(result.find("zip", MALLOC, Figure.INITIAL)).hasValue(10);
    assertThat(result.find("zip", MALLOC, Figure.ALLOCATED)).hasValue(20);
    assertThat(result.find("zip", MALLOC, Figure.HIGHEST)).hasValue(30);
    assertThat(space(result).libraries().liveOf("libz")).isEqualTo(30);
  }

  @Test
  void whatTheJdkTookBeforeJfrStartedDoesNotMakeARecordingLate() {
    program.allocateNative(MALLOC, "libzip", 7000);
    program.free(program.allocateNative(MALLOC, "libz", 5 << 20));
    program.startRecordingBeforeMain();

    Analyzed result = Analyzed.of(program);

    assertThat(result.process().fromStart()).isTrue();
    assertThat(result.find(null, MALLOC, Figure.INITIAL)).hasValue(7000);
    assertThat(result.find(null, MALLOC, Figure.ALLOCATED)).hasValue(0);
  }

  @Test
  void oneByteThatTheProgramTookBeforeItDoes() {
    program.allocateNative(MALLOC, "libz", 1);
    program.startRecording();

    assertThat(Analyzed.of(program).process().fromStart()).isFalse();
  }

  @Test
  void failuresAreCountedOnceAndHaveTheHoldersOfTheirSpace() {
    program.hold("buffer", 999);
    malloc("cache", "librocks", 70);
    program.in("scan", () -> program.failNative(MALLOC, 20, 3));

    Analyzed result = Analyzed.of(program);

    assertThat(result.warnings()).containsExactly(Warning.Code.ALLOCATION_FAILED);
    assertThat(result.process().failures()).isEqualTo(3);
    assertThat(result.process().failedAllocations().get(0).holders())
        .extracting(holder -> holder.path().label(), FailedAllocation.Holder::live)
        .containsExactly(tuple("cache", 70L));
  }

  @Test
  void aLostReportIsToldBySuchACheckpointToo() {
    program.countLostReport();
    program.totalsCheckpoint();
    program.crash(0);

    assertThat(Analyzed.of(program).warnings()).containsExactly(Warning.Code.REPORTS_LOST);
  }

  @Test
  void aFaultLeavesTheRecordingExactAndSaysWhy() {
    program.track(MALLOC, 1 | 1 << 20);

    Analyzed result = Analyzed.of(program);

    assertThat(result.process().exact()).isTrue();
    assertThat(space(result).complete()).isFalse();
    assertThat(result.warnings()).containsExactly(Warning.Code.SPACE_INCOMPLETE);
    assertThat(result.messages()).contains("nativemem", "fault 1048576");
  }

  @Test
  void spacesThatAreNotTrackedAreAbsentAndShareOneWarning() {
    program.track(MALLOC, 1024);
    program.track("native:mmap", 1024);

    Analyzed result = Analyzed.of(program);

    assertThat(result.process().exact()).isTrue();
    assertThat(result.process().spaces()).isEmpty();
    assertThat(result.find(null, MALLOC, Figure.LIVE)).isEmpty();
    assertThat(result.warnings()).containsExactly(Warning.Code.NOT_TRACKED);
    assertThat(result.messages()).contains("native:malloc and native:mmap", "unpack=FOLDER");
  }

  @Test
  void ofAMappingOnlyTheResidentPartExplainsTheResidentSize() {
    program.track("native:mmap", 0);
    program.readResident(program.allocateNative("native:mmap", "libduck", 1_000_000), 300);
    program.allocateNative(MALLOC, "libz", 50);
    program.totalsCheckpoint();
    program.gauge(Gauge.Kind.RESIDENT, 1000);

    Footprint footprint = Analyzed.of(program).process().footprint();

    assertThat(footprint.resident().orElseThrow().last().untracked()).isEqualTo(650);
  }

  @Test
  void theTimelineHasAStateForEachCheckpoint() {
    NativeMemory first = malloc("first", "libz", 100);
    program.totalsCheckpoint();
    malloc("second", "libz", 90);
    program.free(first);
    AnalysisRun run = Analyzed.run(program, 0, Long.MAX_VALUE);
    TimelineBuilder timeline = new TimelineBuilder(program, run.window(), 1000);

    run.figures(timeline);

    assertThat(timeline.build(List.of(), 1).courses().get(MALLOC).states())
        .extracting(Timeline.State::live)
        .containsExactly(0L, 100L, 90L);
  }

  private static SpaceFigures space(Analyzed result) {
    return result.process().space(MALLOC).orElseThrow();
  }

  private NativeMemory malloc(String label, String library, long bytes) {
    InventedProcess.Block block = program.begin(label);
    NativeMemory memory = program.allocateNative(MALLOC, library, bytes);
    program.end(block);
    return memory;
  }
}
