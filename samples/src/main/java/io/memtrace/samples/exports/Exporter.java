package io.memtrace.samples.exports;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Sends compressed exports, and keeps a way to report the size of each. */
final class Exporter {
  private final List<LongSupplier> sizes = new ArrayList<>();
  private final boolean fixed;

  Exporter(boolean fixed) {
    this.fixed = fixed;
  }

  void handle(byte[] rows, OutputStream client) throws IOException {
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out = new DeflaterOutputStream(client, deflater)) {
      out.write(rows);
    }
    if (fixed) {
      long size = deflater.getBytesWritten();
      deflater.end();
      sizes.add(() -> size);
    } else {
      sizes.add(deflater::getBytesWritten);
    }
  }

  long bytesSent() {
    return sizes.stream().mapToLong(LongSupplier::getAsLong).sum();
  }
}
