package io.memtrace.system.answers;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;

/** Knows nothing of memtrace, and takes its own recordings into a folder as it goes. */
final class Sited {
  static final int CACHE = 300_007;
  static final int EXPORT = 70_001;
  static final int EXPORTS = 3;
  static final int DEEP = 50_003;
  private static final List<ByteBuffer> KEPT = new ArrayList<>();

  private Sited() {}

  /** Takes the folder of the settings, and that of the recordings. */
  public static void main(String[] arguments) throws Exception {
    Path settings = Path.of(arguments[0]);
    Path folder = Path.of(arguments[1]);
    fillCache();
    for (String name : List.of("light", "full", "stacks")) {
      try (Recording recording =
          new Recording(Configuration.create(settings.resolve(name + ".jfc")))) {
        recording.start();
        for (int i = 0; i < EXPORTS; i++) {
          export();
        }
        if (name.equals("stacks")) {
          descend(300);
        }
        recording.stop();
        recording.dump(folder.resolve(name + ".jfr"));
      }
    }
  }

  private static void fillCache() {
    KEPT.add(ByteBuffer.allocateDirect(CACHE));
    KEPT.add(ByteBuffer.allocateDirect(CACHE + 1));
  }

  private static void export() {
    KEPT.add(ByteBuffer.allocateDirect(EXPORT));
  }

  private static void descend(int levels) {
    if (levels == 0) {
      KEPT.add(ByteBuffer.allocateDirect(DEEP));
    } else {
      descend(levels - 1);
    }
  }
}
