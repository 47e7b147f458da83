package io.memtrace.samples.pipeline;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.samples.Buffer;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** The input: lines of {@code order,customer,cents}, in which every tenth order comes twice. */
final class OrderFile {
  static final int CUSTOMERS = 200_000;

  private OrderFile() {}

  static void write(Path file, int lines) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      String line = "";
      for (int i = 0; i < lines; i++) {
        if (i % 10 != 9) {
          line = (i + 1) + "," + random.nextInt(CUSTOMERS) + "," + random.nextInt(50_000) + "\n";
        }
        out.write(line);
      }
    }
  }

  static Buffer read(Path file) throws IOException {
    try (Scope read = Memtrace.scope("read");
        FileChannel channel = FileChannel.open(file)) {
      Buffer text = new Buffer(Math.toIntExact(channel.size()));
      int count = 0;
      while (count >= 0 && text.bytes().hasRemaining()) {
        count = channel.read(text.bytes());
      }
      text.bytes().flip();
      return text;
    }
  }
}
