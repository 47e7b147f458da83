package io.memtrace.analyzer.words;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
  @Test
  void whatCouldSteerATerminalBecomesAnEscape() {
    String hostile = "a\u001b[2J\u009b\n" + (char) 0x202e + (char) 0xd800 + "🚀";

    assertThat(Text.visible(hostile)).isEqualTo("a\\u001b[2J\\u009b\\n\\u202e\\ud800🚀");
  }

  @Test
  void aCutCountsColumnsAndSplitsNoCharacter() {
    assertThat(Text.width("数据e\u0301🚀✅")).isEqualTo(9);
    assertThat(Text.cut("数据🚀🚀", 6)).isEqualTo("数据…");
    assertThat(Text.cutStart("数据🚀🚀", 6)).isEqualTo("…🚀🚀");
    assertThat(Text.cut("数据🚀", 6)).isEqualTo("数据🚀");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0 B",
    "1023, 1023 B",
    "1024, 1.00 KiB",
    "10240, 10.0 KiB",
    "1048575, 1.00 MiB",
    "-157286400, -150 MiB",
    "9223372036854775807, 8.00 EiB"
  })
  void sizesHaveThreeDigitsAndABinaryUnit(long bytes, String shown) {
    assertThat(Units.size(bytes)).isEqualTo(shown);
  }
}
