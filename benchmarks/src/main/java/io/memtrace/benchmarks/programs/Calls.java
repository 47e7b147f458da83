package io.memtrace.benchmarks.programs;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.concurrent.TimeUnit;
import jdk.jfr.Configuration;
import jdk.jfr.Event;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Pairs of calls. On two threads both use the same path, which is the worst case. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class Calls {
  /** The least that an event about an allocation could hold. */
  @StackTrace(false)
  static final class Minimal extends Event {
    long id;
    long owner;
    long bytes;
  }

  /** A thread's own counter, so that the minimal events share nothing. */
  @State(Scope.Thread)
  public static class Ids {
    long next;
  }

  /** The name of one of the project's settings files, or "none" for no recording. */
  @Param({"full", "light", "none"})
  public String settings = "";

  private @Nullable Recording recording;

  @Setup
  public void startRecording() throws IOException, ParseException {
    if (!settings.equals("none")) {
      recording = new Recording(Configuration.create(Path.of("settings", settings + ".jfc")));
      recording.setMaxSize(50 << 20);
      recording.start();
    }
  }

  @TearDown
  public void stopRecording() {
    if (recording != null) {
      recording.close();
    }
  }

  @Benchmark
  public void bareEvents(Ids ids) {
    commit(ids.next++);
    commit(ids.next++);
  }

  @Benchmark
  public void allocation() {
    Memtrace.allocated(Space.HOST, 4096).release();
  }

  @Benchmark
  public void scope() {
    Memtrace.scope("request.parse").close();
  }

  private static void commit(long id) {
    Minimal event = new Minimal();
    event.id = id;
    event.owner = id >> 3;
    event.bytes = 4096;
    event.commit();
  }
}
