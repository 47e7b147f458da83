package io.memtrace.analyzer.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WindowsConsoleTest {
  @Test
  void textReachesTheConsoleInItsCodePageHoweverTheWritesCutIt() throws IOException {
    byte[] text = "├ é→".getBytes(UTF_8);
    for (int cut = 0; cut <= text.length; cut++) {
      ByteArrayOutputStream console = new ByteArrayOutputStream();
      OutputStream out = new TranscodingStream(console, Charset.forName("IBM437"));

      out.write(text, 0, cut);
      out.write(text, cut, text.length - cut);

      assertThat(console.toByteArray()).containsExactly(0xC3, ' ', 0x82, '?');
    }
  }

  @Test
  void onWindowsOnlyATerminalThatNamesItselfGetsEscapes() {
    assertThat(Terminal.takesEscapes(Map.of(), true)).isFalse();
    assertThat(Terminal.takesEscapes(Map.of("WT_SESSION", "4f1c"), true)).isTrue();
    assertThat(Terminal.takesEscapes(Map.of("TERM", "xterm"), true)).isTrue();
    assertThat(Terminal.takesEscapes(Map.of(), false)).isTrue();
    assertThat(Terminal.takesEscapes(Map.of("TERM", "dumb"), false)).isFalse();
  }
}
