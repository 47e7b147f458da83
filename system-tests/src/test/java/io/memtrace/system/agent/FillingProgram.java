package io.memtrace.system.agent;

import java.io.File;
import java.io.IOException;
import java.time.Duration;
import jdk.jfr.FlightRecorder;

/** Fills a disk with a number of {@code events}, or with a file {@code abruptly} or in steps. */
final class FillingProgram {
  private FillingProgram() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.out.println("ready");
    switch (args[0]) {
      case "events" -> {
        for (int i = Integer.parseInt(args[1]); i > 0; i -= 2) {
          churn();
        }
        keep();
      }
      case "abruptly" -> {
        leave(0, args[1]);
        // JFR's next write ends the JVM.
        Thread.sleep(Duration.ofMinutes(2).toMillis());
      }
      default -> {
        keep();
        leave(3 << 20, args[1]);
        while (!FlightRecorder.getFlightRecorder().getRecordings().isEmpty()) {
          Thread.sleep(20);
        }
        leave(0, args[1]);
      }
    }
  }

  static void churn() {
    RawMemory.free(RawMemory.allocate(64));
  }

  static void keep() {
    RawMemory.allocate(7001);
  }

  /** The JVM is stopped meanwhile, so that it sees the disk only before and after. */
  private static void leave(long bytes, String folder) throws IOException, InterruptedException {
    long size = bytes == 0 ? 1L << 30 : new File(folder).getUsableSpace() - bytes;
    String script =
        "kill -STOP $PPID; head -c %d /dev/zero >>'%s/filler'; kill -CONT $PPID"
            .formatted(size, folder);
    new ProcessBuilder("sh", "-c", script).start().waitFor();
  }
}
