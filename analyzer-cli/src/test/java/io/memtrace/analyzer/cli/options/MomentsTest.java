package io.memtrace.analyzer.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.analyzer.model.TimeRange;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class MomentsTest {
  /** From 23:50 to 00:10 in Berlin. */
  private static final TimeRange RECORDING =
      new TimeRange(nanos("2026-12-25T22:50:00Z"), nanos("2026-12-25T23:10:00Z"));

  @ParameterizedTest
  @CsvSource({
    "90, 2026-12-25T22:51:30Z",
    "+1.5 MIN, 2026-12-25T22:51:30Z",
    "1m 30s, 2026-12-25T22:51:30Z",
    "250ms, 2026-12-25T22:50:00.250Z",
    "7µs, 2026-12-25T22:50:00.000007Z",
    "1h30m, 2026-12-26T00:20:00Z",
    "PT1M30S, 2026-12-25T22:51:30Z",
    "-5m, 2026-12-25T23:05:00Z",
    "23:55, 2026-12-25T22:55:00Z",
    "0:05:01.5, 2026-12-25T23:05:01.500Z",
    "23:00, 2026-12-25T22:00:00Z",
    "23:00z, 2026-12-25T23:00:00Z",
    "23:00 UTC, 2026-12-25T23:00:00Z",
    "2026-12-26, 2026-12-25T23:00:00Z",
    "2026-12-26 0:05, 2026-12-25T23:05:00Z",
    "2026-12-25T22:55:00.250Z, 2026-12-25T22:55:00.250Z",
    "2026-12-25T17:55:00-05:00, 2026-12-25T22:55:00Z",
    "2026-12-25T17:55:00.000-0500, 2026-12-25T22:55:00Z",
    "2026-12-25 17:55:00 -0500, 2026-12-25T22:55:00Z",
    "'2026-12-25 23:55:00,250', 2026-12-25T22:55:00.250Z"
  })
  void offsetsAndClockTimesAreReadAsPeopleAndLogsWriteThem(String text, String expected) {
    assertThat(new Moments().convert(text).within(RECORDING, ZoneId.of("Europe/Berlin")))
        .isEqualTo(nanos(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "soon", "5 parsecs", "1h30", "25:00", "2026-02-30T10:00", "99999999d"})
  void anythingElseIsRefusedAsItWasTyped(String text) {
    assertThatThrownBy(() -> new Moments().convert(text))
        .isInstanceOf(CommandLine.TypeConversionException.class)
        .hasMessageStartingWith("'" + text + "' is not");
  }

  private static long nanos(String time) {
    return Duration.between(Instant.EPOCH, Instant.parse(time)).toNanos();
  }
}
