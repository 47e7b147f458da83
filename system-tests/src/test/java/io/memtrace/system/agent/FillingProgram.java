package io.memtrace.system.agent;

import io.memtrace.system.support.RawMemory;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/**
 * Fills a disk with a number of {@code events}, or with a file {@code abruptly}, {@code nearly} or
 * in steps.
 */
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
      case "nearly" -> {
        leave(3 << 20, args[1]);
        while (FlightRecorder.getFlightRecorder().getRecordings().stream()
            .anyMatch(one -> one.getName().equals("memtrace") && !isCutTo(3 << 20, one))) {
          Thread.sleep(20);
        }
        Thread.sleep(500);
        keep();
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

  private static boolean isCutTo(long bytes, Recording recording) {
    return recording.getMaxSize() > 0 && recording.getMaxSize() < bytes;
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
