package io.memtrace.analyzer.footprint;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.query.Analyzed;
import io.memtrace.analyzer.result.Footprint;
import org.junit.jupiter.api.Test;

class FootprintBuilderTest {
  @Test
  void onlyWhatLayInTheProcessAtTheReadingIsSubtractedFromIt() {
    InventedProcess program = new InventedProcess();
    program.allocate("host", 100);
    program.allocate("pinned", 20);
    program.allocate("pool", 50);
    program.allocate("device:0", 7000);
    program.gauge(Gauge.Kind.RESIDENT, 1000);
    program.allocate("host", 500);

    Footprint.Comparison reading =
        Analyzed.of(program).process().footprint().resident().orElseThrow().last();

    assertThat(reading.untracked()).isEqualTo(880);
    assertThat(reading.parts())
        .extracting(Footprint.Part::space)
        .containsExactly("host", "pinned", "pool");
  }
}
