package io.memtrace.internal.probe;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RusageProbeTest {
  @ParameterizedTest
  @CsvSource({"Mac OS X, 1", "Linux, 1024", "FreeBSD, 1024", "Windows 11, 0", "SunOS, 0"})
  void macOsCountsBytesAndOthersKibibytesAndAnUnknownSystemIsNotRead(String system, long unit) {
    assertThat(RusageProbe.unitOn(system)).isEqualTo(unit);
  }
}
