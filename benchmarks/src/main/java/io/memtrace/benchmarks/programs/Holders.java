package io.memtrace.benchmarks.programs;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.Inflater;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Period;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/**
 * Keeps memory in 1,000 paths, some of which change each second. Arguments: a kind, how many
 * change, and either {@code hour} or a file to dump to while it measures the recording's growth.
 */
public final class Holders implements Runnable {
  /** The period that stands for a second of the hour. JFR sleeps at least 10 ms between hooks. */
  public static final int MILLIS_PER_SECOND = 2;

  public static final int SECONDS_PER_HOUR = 3600;

  private static final int PATHS = 1000;
  private static final int WARM_UP_SECONDS = 12;
  private static final int MEASURED_SECONDS = 30;

  /** What a holder holds. */
  public enum Kind {
    /** In the space {@code host}, whose balances are written every 5 seconds. */
    DIRECT,
    /** zlib's state in {@code native:malloc}, whose balances are written every second. */
    NATIVE
  }

  /** Its hook runs in turn with memtrace's, so a slow machine makes the same recording. */
  @Period(MILLIS_PER_SECOND + " ms")
  private static final class Second extends Event {}

  private final Kind kind;
  private final int changing;
  private final Object[] kept = new Object[PATHS];
  private final @Nullable Object[] extra = new Object[PATHS];
  private final CountDownLatch hour = new CountDownLatch(SECONDS_PER_HOUR);
  private int next;

  private Holders(Kind kind, int changing) {
    this.kind = kind;
    this.changing = changing;
    for (int path = 0; path < PATHS; path++) {
      kept[path] = allocate(path);
    }
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Holders holders = new Holders(Kind.valueOf(arguments[0]), Integer.parseInt(arguments[1]));
    if (arguments[2].equals("hour")) {
      FlightRecorder.addPeriodicEvent(Second.class, holders);
      holders.hour.await();
      FlightRecorder.removePeriodicEvent(holders);
    } else {
      ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
      var unused = timer.scheduleAtFixedRate(holders, 0, 1, TimeUnit.SECONDS);
      measureGrowth(Path.of(arguments[2]));
      timer.shutdown();
    }
  }

  /** One second's work. The holders take turns, and each gains an allocation or loses it again. */
  @Override
  public void run() {
    for (int i = 0; i < changing; i++, next = (next + 1) % PATHS) {
      Object held = extra[next];
      extra[next] = held == null ? allocate(next) : null;
      if (held != null) {
        try (Scope scope = scopeOf(next)) {
          free(held);
        }
      }
    }
    hour.countDown();
  }

  private Object allocate(int path) {
    try (Scope scope = scopeOf(path)) {
      return kind == Kind.NATIVE ? new Inflater() : ByteBuffer.allocateDirect(8192 + path);
    }
  }

  private static Scope scopeOf(int path) {
    return Memtrace.scope("tenant-" + path);
  }

  private static void free(Object held) {
    if (held instanceof Inflater inflater) {
      inflater.end();
    } else {
      DirectBuffers.free((ByteBuffer) held);
    }
  }

  private static void measureGrowth(Path dump) throws IOException, InterruptedException {
    TimeUnit.SECONDS.sleep(WARM_UP_SECONDS);
    long before = repositorySize();
    TimeUnit.SECONDS.sleep(MEASURED_SECONDS);
    System.out.println((repositorySize() - before) / MEASURED_SECONDS + " bytes a second");

    // A dump ends a chunk, so the second one adds a chunk with nothing but what each must have.
    Recording recording = FlightRecorder.getFlightRecorder().getRecordings().get(0);
    recording.dump(dump);
    long first = Files.size(dump);
    recording.dump(dump);
    System.out.println(Files.size(dump) - first + " bytes a chunk");
  }

  private static long repositorySize() throws IOException {
    try (Stream<Path> chunks = Files.list(Path.of(System.getProperty("jdk.jfr.repository")))) {
      return chunks.mapToLong(chunk -> chunk.toFile().length()).sum();
    }
  }
}
