package io.memtrace.analyzer.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.query.Analyzed;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A path's rise of the peak resident size. */
class PeakRiseTest {
  @ParameterizedTest
  @CsvSource({
    "100-130 130-150, 50",
    "100-130 140-150, 40",
    "100-150 100-150 100-150, 50",
    "110-130 100-150, 50",
    "100-130 120-150, 50",
    "110-120 130-140 100-135, 40",
    "100-100, 0"
  })
  void aRiseThatCallsShareCountsOnce(String peaksAtBothEnds, long expected) {
    InventedProcess program = new InventedProcess();
    for (String call : peaksAtBothEnds.split(" ", -1)) {
      String[] ends = call.split("-", -1);
      program.end(program.begin("request"), Long.parseLong(ends[0]), Long.parseLong(ends[1]));
    }

    assertThat(Analyzed.of(program).path("request").ofEveryCall(Reading.CPU_DELTA))
        .hasValue(expected);
  }
}
