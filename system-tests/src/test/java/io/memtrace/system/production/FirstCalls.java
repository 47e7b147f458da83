package io.memtrace.system.production;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import jdk.jfr.Recording;

/** Many threads make the first call to a fresh copy of the library, while others work JFR. */
public final class FirstCalls {
  static final int COPIES = 4;
  static final int THREADS = 8;

  private FirstCalls() {}

  /** Takes the library's jar, and the file to write at the end. */
  public static void main(String[] arguments) throws Exception {
    Path file = Path.of(arguments[1]);
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      for (int copy = 0; copy < COPIES; copy++) {
        IntConsumer application = Copies.load(Path.of(arguments[0]));
        List<Callable<Object>> tasks = new ArrayList<>();
        tasks.add(() -> record(file.resolveSibling("one.jfr")));
        tasks.add(() -> record(file.resolveSibling("other.jfr")));
        tasks.addAll(Collections.nCopies(THREADS, Executors.callable(() -> application.accept(1))));
        for (Future<Object> done : pool.invokeAll(tasks)) {
          done.get();
        }
      }
    } finally {
      pool.shutdown();
    }
    record(file);
  }

  private static Path record(Path file) throws IOException {
    for (int i = 0; i < 3; i++) {
      try (Recording recording = new Recording()) {
        recording.start();
        recording.dump(file);
        recording.stop();
      }
    }
    return file;
  }
}
