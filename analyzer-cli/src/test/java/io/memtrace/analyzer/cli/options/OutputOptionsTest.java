package io.memtrace.analyzer.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.report.Format;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class OutputOptionsTest {
  private static final List<Format> OFFERED = List.of(Format.TEXT, Format.JSON, Format.HTML);

  @Test
  void theFormatThatWasAskedForComesBeforeTheEndingAndThatBeforeText() {
    assertThat(to("a.svg").format(Format.JSON, OFFERED)).isEqualTo(Format.JSON);
    assertThat(to("a.HTM").format(null, OFFERED)).isEqualTo(Format.HTML);
    assertThat(to("a.log").format(null, OFFERED)).isEqualTo(Format.TEXT);
  }

  @Test
  void anEndingOfAnotherFormatIsRefusedWithThoseOnOffer() {
    assertThatThrownBy(() -> to("a.svg").format(null, OFFERED))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("writes text, json or html, not flamegraph.");
  }

  private static OutputOptions to(String file) {
    return CommandLine.populateCommand(new OutputOptions(), "-o", file);
  }
}
