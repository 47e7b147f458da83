package io.memtrace.system.agent;

import io.memtrace.system.support.RawMemory;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.FlightRecorder;
import jdk.jfr.RecordingState;

/** Ends in the way that its argument names. */
final class EndingProgram {
  private static final long PAUSE_NANOS = 500_000_000;

  private EndingProgram() {}

  public static void main(String[] args) {
    switch (args[0]) {
      case "halt" -> Runtime.getRuntime().halt(9);
      case "return" -> {}
      case "free" -> freeAtExit(RawMemory.allocate(7001));
      default -> Runtime.getRuntime().addShutdownHook(new Thread(EndingProgram::awaitRecordings));
    }
  }

  /** The pause is far longer than JFR takes to stop. */
  private static void freeAtExit(long address) {
    Runnable late =
        () -> {
          LockSupport.parkNanos(PAUSE_NANOS);
          RawMemory.free(address);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(late));
  }

  private static void awaitRecordings() {
    while (FlightRecorder.getFlightRecorder().getRecordings().stream()
        .anyMatch(recording -> recording.getState() == RecordingState.RUNNING)) {
      LockSupport.parkNanos(PAUSE_NANOS / 50);
    }
  }
}
