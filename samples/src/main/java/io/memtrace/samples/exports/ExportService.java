package io.memtrace.samples.exports;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Serves invented requests for about eight seconds. With {@code --fixed}, it does not leak. */
public final class ExportService {
  private static final int ROUNDS = 600;

  private ExportService() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Exporter exporter = new Exporter(List.of(arguments).contains("--fixed"));
    byte[] rows = new byte[70_000];
    new Random(1).nextBytes(rows);
    for (int round = 0; round < ROUNDS; round++) {
      search(rows, OutputStream.nullOutputStream());
      exporter.handle(rows, OutputStream.nullOutputStream());
      Thread.sleep(10);
    }
    System.out.printf("Sent %d exports, %,d bytes in all%n", ROUNDS, exporter.bytesSent());
  }

  /** This stream makes its own deflater, and so ends it. */
  private static void search(byte[] rows, OutputStream client) throws IOException {
    try (OutputStream out = new GZIPOutputStream(client)) {
      out.write(rows);
    }
  }
}
