package io.memtrace.spark;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Recording;

/**
 * Waits for the end of its input, keeps so many MiB in each of three chunks, and dies. Its JFR
 * repository has a file for each.
 */
public final class DyingService {
  static final int ROUNDS = 3;

  private static final List<ByteBuffer> KEPT = new ArrayList<>();

  private DyingService() {}

  public static void main(String[] arguments) throws IOException {
    System.out.println("started");
    System.in.readAllBytes();
    for (int round = 0; round < ROUNDS; round++) {
      KEPT.add(ByteBuffer.allocateDirect(Integer.parseInt(arguments[0]) << 20));
      // JFR ends a chunk whenever a recording starts.
      Recording next = new Recording();
      next.start();
    }
    Runtime.getRuntime().halt(0);
  }
}
