package io.memtrace.system.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Holds a buffer, then obeys its input: {@code more}, {@code exhaust}, or a status to exit with.
 */
final class WaitingProgram {
  private static final List<ByteBuffer> kept = new ArrayList<>();

  private WaitingProgram() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    descend(80);
    System.out.println("ready " + List.of(args));
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      switch (line) {
        case "more" -> {
          more();
          System.out.println("holds " + kept.size());
        }
        case "exhaust" -> kept.add(ByteBuffer.allocate(1 << 30));
        default -> System.exit(Integer.parseInt(line));
      }
    }
    if (System.getProperty("daemon") != null) {
      Thread.sleep(Duration.ofMinutes(3).toMillis());
    }
  }

  /** Deeper than the 64 frames that JFR keeps by default. */
  private static void descend(int levels) {
    if (levels == 0) {
      hoard();
    } else {
      descend(levels - 1);
    }
  }

  static void hoard() {
    kept.add(ByteBuffer.allocateDirect(3 << 20));
  }

  static void more() {
    kept.add(ByteBuffer.allocateDirect(1001));
  }
}
