package io.memtrace.analyzer.exactness;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.query.Analyzed;
import io.memtrace.analyzer.result.Warning;
import org.junit.jupiter.api.Test;

/** Reports that the library counted, and could not record. */
class LostReportsTest {
  private final InventedProcess program = new InventedProcess();

  @Test
  void aLossBeforeTheRecordingStillMakesItInexact() {
    program.hold("cache", 10);
    program.countLostReport();
    program.startRecording();

    Analyzed result = Analyzed.of(program);

    assertThat(result.warnings()).containsExactly(Warning.Code.REPORTS_LOST);
    assertThat(result.messages()).contains("1 report ");
    assertThat(result.process().exact()).isFalse();
  }

  @Test
  void theCheckpointAfterTheWindowBearsOnItAndLaterOnesDoNot() {
    program.hold("early", 10);
    long beforeCleanCheckpoint = program.now();
    program.checkpoint();
    program.hold("late", 10);
    long beforeTheLoss = program.now();
    program.countLostReport();

    assertThat(Analyzed.between(program, 0, beforeCleanCheckpoint).warnings()).isEmpty();
    assertThat(Analyzed.between(program, 0, beforeTheLoss).warnings())
        .containsExactly(Warning.Code.REPORTS_LOST);
  }

  @Test
  void aMismatchThatOnlyTheNextCheckpointCountsIsTheLibrarys() {
    program.withEventsOff(() -> program.allocate(10));
    program.checkpoint();
    program.countLostReport();

    assertThat(Analyzed.of(program).messages())
        .contains("counted lost reports")
        .doesNotContain("turned off", "right again", "inside JFR");
  }

  @Test
  void aLaterHoleIsStillJfrs() {
    program.countLostReport();
    program.checkpoint();
    program.losingEvents(() -> program.allocate(10));

    assertThat(Analyzed.of(program).messages())
        .contains("JFR dropped")
        .doesNotContain("counted lost reports", "right again");
  }
}
