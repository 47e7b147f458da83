package io.memtrace.analyzer.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();
  private long now;
  private final ProgressLine progress =
      new ProgressLine(new PrintStream(terminal, true, UTF_8), () -> now);

  @Test
  void aShortPassShowsNothing() {
    progress.begin("Reading", 10);
    progress.advance(10);
    progress.end();

    assertThat(terminal.size()).isZero();
  }

  @Test
  void aLongPassShowsItsShareAndThenWipesTheLine() {
    progress.begin("Analyzing", 200);
    now += 2_000_000_000;
    progress.advance(50);
    progress.end();

    assertThat(terminal.toString(UTF_8)).isEqualTo("\r\u001b[KAnalyzing 25%\r\u001b[K");
  }
}
