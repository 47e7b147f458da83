package io.memtrace.analyzer.report.csv;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvWriterTest {
  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "  =1", "＝1"})
  void aFormulaGetsAnApostrophe(String text) {
    assertThat(CsvWriter.cell(text)).isEqualTo("'" + text);
  }

  @Test
  void soDoesOneAfterWhatAnotherLocaleTakesForASeparator() {
    assertThat(CsvWriter.cell("a;=1")).isEqualTo("\"a;'=1\"");
  }

  @Test
  void quotesAndLineBreaksAreQuotedAndOtherControlCharactersEscaped() {
    assertThat(CsvWriter.cell("a,\"b\"\nc")).isEqualTo("\"a,\"\"b\"\"\nc\"");
    assertThat(CsvWriter.cell("\t=1\u001b[0m\r")).isEqualTo("\\t=1\\u001b[0m\\r");
    assertThat(CsvWriter.cell("a-b=c 数据")).isEqualTo("a-b=c 数据");
  }
}
