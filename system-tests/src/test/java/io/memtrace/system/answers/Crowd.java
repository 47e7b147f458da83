package io.memtrace.system.answers;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import java.nio.file.Path;
import java.util.Map;
import jdk.jfr.Recording;

/** Uses up the library's spaces and pairs of path and space, and then allocates some more. */
final class Crowd {
  private Crowd() {}

  /** Takes the file to write. */
  public static void main(String[] arguments) throws Exception {
    for (int path = 0; path < 256; path++) {
      Job.in("tenant " + path, Crowd::useEverySpace);
    }
    try (Recording recording = new Recording(Map.of("memtrace.Reading#blocks", "none"))) {
      recording.start();
      Job.in("step", () -> Memtrace.allocated(Space.named("pool-1"), 10));
      Memtrace.allocated(Space.named("pool-late"), 1000);
      recording.dump(Path.of(arguments[0]));
    }
  }

  private static void useEverySpace() {
    for (int space = 0; space < 256; space++) {
      Memtrace.allocated(Space.named("pool-" + space), 1).release();
    }
  }
}
