package io.memtrace.system.harm;

import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Recording;

/** A recording that begins when all is over, and so knows only what the ledger does. */
final class LateRecording {
  private LateRecording() {}

  /** Writes it to the file that {@code -Dlate} names, if there is one. */
  static void write() throws IOException {
    String file = System.getProperty("late");
    if (file != null) {
      try (Recording recording = new Recording()) {
        recording.start();
        recording.stop();
        recording.dump(Path.of(file));
      }
    }
  }
}
