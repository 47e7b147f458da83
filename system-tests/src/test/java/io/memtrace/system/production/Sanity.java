package io.memtrace.system.production;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;

/** What holds for every report, however bad its input was. */
final class Sanity {
  private Sanity() {}

  static void assertNothingIsNegative(JsonNode report) {
    for (String figure :
        "initial live peak at_peak hwm block_peak retained allocations allocated frees freed calls bytes"
            .split(" ", -1)) {
      assertThat(report.findValues(figure)).as(figure).allMatch(value -> value.asLong() >= 0);
    }
  }
}
