package io.memtrace.system.natives;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.Deflater;
import one.profiler.AsyncProfiler;

/** Leaks deflaters beside threads that end theirs, once for each session of async-profiler. */
public final class ProfiledProgram {
  private static final int ROUNDS = 60;
  private static final int CLEAN_THREADS = 4;
  private static final List<Deflater> KEPT = new ArrayList<>();

  private ProfiledProgram() {}

  /** Takes a folder, and for each session a name and the profiler's options. */
  public static void main(String[] arguments) throws Exception {
    AsyncProfiler profiler = AsyncProfiler.getInstance();
    ExecutorService threads = Executors.newFixedThreadPool(CLEAN_THREADS);
    for (int i = 1; i < arguments.length; i += 2) {
      Deflater older = new Deflater();
      Path file = Path.of(arguments[0], arguments[i] + ".jfr");
      profiler.execute("start," + arguments[i + 1] + ",file=" + file);
      older.end();
      for (int round = 0; round < ROUNDS; round++) {
        forget();
        threads.invokeAll(
            Collections.nCopies(CLEAN_THREADS, Executors.callable(ProfiledProgram::tidy)));
      }
      profiler.execute("stop");
    }
    threads.shutdown();
  }

  private static void forget() {
    KEPT.add(new Deflater());
  }

  /** Enough calls to fill the profiler's buffers, which it then writes out of order. */
  private static void tidy() {
    for (int round = 0; round < 10; round++) {
      new Deflater().end();
    }
  }
}
