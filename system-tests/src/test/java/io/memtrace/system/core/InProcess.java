package io.memtrace.system.core;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import jdk.jfr.Recording;

/**
 * Records work in the tests' own JVM. Its ledger is shared, so use labels and spaces of your own.
 */
final class InProcess {
  private InProcess() {}

  static Path record(Path folder, Runnable work) {
    return record(folder, Map.of(), work);
  }

  static Path record(Path folder, Map<String, String> settings, Runnable work) {
    Path file = folder.resolve("in-process.jfr");
    try (Recording recording = new Recording(settings)) {
      recording.start();
      work.run();
      recording.stop();
      recording.dump(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file;
  }
}
