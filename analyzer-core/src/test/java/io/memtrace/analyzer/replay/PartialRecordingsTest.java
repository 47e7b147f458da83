package io.memtrace.analyzer.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.event.InventedProcess.Memory;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.query.Analyzed;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.Warning;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Recordings and windows that show only a part of the program, and what is absent from them. */
class PartialRecordingsTest {
  private final InventedProcess program = new InventedProcess();

  @Test
  void aLateStartKnowsWhoHeldWhatAndCountsNothingOfBefore() {
    program.hold("cache", 64);
    Memory passing = program.hold("passing", 10);
    program.startRecording();
    program.free(passing);

    Analyzed result = Analyzed.of(program);

    assertThat(result.warnings()).isEmpty();
    assertThat(result.process().fromStart()).isFalse();
    assertThat(Stream.of(Figure.INITIAL, Figure.ALLOCATED, Figure.FREED, Figure.LIVE))
        .extracting(result::figure)
        .containsExactly(74L, 0L, 10L, 64L);
    assertThat(result.path("cache").calls()).isZero();
  }

  @Test
  void aBlockThatBeganBeforeTheRecordingCountsForItsPathButHasNoHighWaterMark() {
    InventedProcess.Block old = program.begin("old");
    program.startRecording();
    program.allocate(5);
    program.end(old);

    Analyzed result = Analyzed.of(program);

    assertThat(result.warnings()).isEmpty();
    assertThat(result.figure("old", Figure.PEAK)).isEqualTo(5);
    assertThat(result.process().figure(result.path("old"), "host", Figure.HWM)).isEmpty();
  }

  @Test
  void aWindowStartsWithWhatWasHeldAndEndsBeforeTheLaterPeak() {
    program.hold("before", 7);
    long from = program.now();
    program.hold("inside", 20);
    long to = program.now();
    program.hold("after", 300);

    Analyzed result = Analyzed.between(program, from, to);

    assertThat(Stream.of(Figure.INITIAL, Figure.ALLOCATED, Figure.PEAK))
        .extracting(result::figure)
        .containsExactly(7L, 20L, 27L);
    assertThat(result.process().paths())
        .extracting(PathFigures::label)
        .containsExactly("before", "inside");
  }

  @Test
  void aLightRecordingHasTotalsAndItsPeaksAreAbsentEvenInAnUnusedSpace() {
    program.turnLight();
    program.startRecording();
    program.free(program.hold("work", 90));
    program.hold("work", 10);

    Analyzed result = Analyzed.of(program);

    assertThat(result.warnings()).containsExactly(Warning.Code.TOTALS_ONLY);
    assertThat(result.figure("work", Figure.ALLOCATED)).isEqualTo(100);
    assertThat(result.figure("work", Figure.LIVE)).isEqualTo(10);
    assertThat(result.process().figure(null, "host", Figure.PEAK)).isEmpty();
    assertThat(result.process().figure(null, "pinned", Figure.PEAK)).isEmpty();
    assertThat(result.process().figure(null, "pinned", Figure.LIVE)).hasValue(0);
  }

  @Test
  void aFrameHasNoFrees() {
    program.free(program.allocate(3, "F"));

    Analyzed result = Analyzed.of(program);

    assertThat(result.figure("(unscoped)/F", Figure.ALLOCATED)).isEqualTo(3);
    assertThat(result.process().figure(result.path("(unscoped)/F"), "host", Figure.FREED))
        .isEmpty();
  }
}
