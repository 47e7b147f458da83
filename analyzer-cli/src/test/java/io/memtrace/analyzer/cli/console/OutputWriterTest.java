package io.memtrace.analyzer.cli.console;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.analyzer.DataException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class OutputWriterTest {
  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java's pipes are sockets there")
  void aReaderThatLeftIsToldFromOtherFailures() throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    OutputStream unread = Channels.newOutputStream(pipe.sink());

    assertThatThrownBy(() -> OutputWriter.toStream(unread, out -> out.write(1)))
        .isInstanceOf(OutputWriter.ReaderLeft.class);
    unread.close();
    assertThatThrownBy(() -> OutputWriter.toStream(unread, out -> out.write(1)))
        .isInstanceOf(DataException.class);
  }
}
