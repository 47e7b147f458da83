package io.memtrace.analyzer.budget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.analyzer.UsageException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmountsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | 0
          80 b | 80
          12 Bytes | 12
          4MiB | 4194304
          4 mib | 4194304
          4\u00a0MiB | 4194304
          512Mi | 536870912
          1.5g | 1610612736
          .5K | 512
          4MB | 4000000
          4 kb | 4000
          2TB | 2000000000000
          0.1KiB | 102
          1,048,576 | 1048576
          1_000 | 1000
          1e6 | 1000000
          -1k | -1024
          9223372036854775807 | 9223372036854775807
          """)
  void sizesAreReadAsPeopleTypeThem(String text, long bytes) {
    assertThat(Amounts.size(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "", "MiB", "1.5", "1,5GB", "1,500MB", "0,500", "4 MiBs", "4s", "9000PiB", "1 2", "null"
      })
  void anUnclearSizeIsRefusedByName(String text) {
    assertThatThrownBy(() -> Amounts.size(text))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith("'" + text + "' is not");
  }

  @Test
  void aCountTakesNoUnitAndNoFraction() {
    assertThat(Amounts.count("10,000")).isEqualTo(10_000);
    assertThat(Amounts.count("3.0")).isEqualTo(3);
    for (String text : List.of("10k", "4KiB", "0.5")) {
      assertThatThrownBy(() -> Amounts.count(text)).hasMessageContaining("a whole number");
    }
  }
}
