package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.Holders;
import io.memtrace.benchmarks.programs.Holders.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;

/** How large a day's light recording is, and how long {@code why} takes on an hour's. */
final class LightRecordings implements Section {
  private static final int SECONDS_PER_DAY = 86_400;

  /** JFR's default, at which it begins another chunk. */
  private static final int CHUNK_BYTES = 12 << 20;

  private static final List<Load> DAYS =
      List.of(
          new Load(0, Kind.NATIVE),
          new Load(1, Kind.NATIVE),
          new Load(10, Kind.DIRECT),
          new Load(10, Kind.NATIVE),
          new Load(1000, Kind.DIRECT),
          new Load(1000, Kind.NATIVE));
  private static final List<Load> HOURS =
      List.of(new Load(10, Kind.NATIVE), new Load(100, Kind.NATIVE));

  /** How many of the 1,000 holders change each second, and what they hold. */
  private record Load(int changing, Kind kind) {
    @Override
    public String toString() {
      String held = kind == Kind.DIRECT ? "direct buffers" : "native memory";
      return changing == 0
          ? "1,000 holders, none changing"
          : "1,000 holders of %s, %s changing each second"
              .formatted(held, changing == 1000 ? "all" : changing);
    }
  }

  /** The recording JVMs mostly sleep and are not timed, so they run side by side. */
  @Override
  public void measure(Lab lab, Results results) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Future<Path>> hours =
          HOURS.stream().map(load -> threads.submit(() -> recordHour(lab, load))).toList();
      List<Future<Double>> days =
          threads.invokeAll(DAYS.stream().map(load -> megabytesPerDay(lab, load)).toList());
      for (int i = 0; i < DAYS.size(); i++) {
        addUnder(
            results, "A day's light recording of " + DAYS.get(i), 50, days.get(i).get(), " MB");
      }
      List<Path> files = new ArrayList<>();
      for (Future<Path> hour : hours) {
        files.add(hour.get());
      }
      for (int i = 0; i < HOURS.size(); i++) {
        measureWhy(lab, results, HOURS.get(i), files.get(i));
      }
    } finally {
      threads.shutdown();
    }
  }

  private static void measureWhy(Lab lab, Results results, Load load, Path file) throws Exception {
    Launcher launcher = Launcher.in(lab);
    List<Double> seconds =
        Rounds.medians(
            3,
            List.of(
                () -> launcher.seconds("why", file),
                () -> lab.memtrace(256, "why", file).succeeded().seconds()));
    String what = "`why` on an hour's light recording of " + load;
    addUnder(results, what + ", launcher", 1, seconds.get(0), " s");
    addUnder(results, what + ", bare jar", 1, seconds.get(1), " s");
  }

  private static Callable<Double> megabytesPerDay(Lab lab, Load load) {
    return () -> {
      String flag = "-XX:StartFlightRecording:settings=settings/light.jfc,maxage=24h,maxsize=100m";
      Path dump = lab.file(load.kind + "-" + load.changing + ".jfr");
      Lab.Run run =
          lab.program(List.of(Lab.AGENT, flag), Holders.class, load.kind, load.changing, dump);
      double events = run.find("(\\d+) bytes a second") * SECONDS_PER_DAY;
      double perChunk = run.find("(\\d+) bytes a chunk");
      return (events + perChunk * Math.ceil(events / (CHUNK_BYTES - perChunk))) / 1e6;
    };
  }

  /**
   * The periods are shortened alike. Walking every stack is what the agent would do in real time.
   */
  private static Path recordHour(Lab lab, Load load) throws Exception {
    Path file = lab.file("hour-" + load.changing + ".jfr");
    String periods =
        periods(1, "memtrace.Balance", "memtrace.Reading", "memtrace.Breakdown")
            + periods(5, "jdk.JavaThreadStatistics", "jdk.DirectBufferStatistics");
    List<String> flags = List.of(Lab.AGENT + "=sites=all", Lab.recording("light", file) + periods);
    lab.program(flags, Holders.class, load.kind, load.changing, "hour").succeeded();
    // The hooks have one period, but JFR does not start them at one moment.
    double seconds = 0.98 * Holders.SECONDS_PER_HOUR;
    if (count(file, "memtrace.Checkpoint") < seconds
        || count(file, "memtrace.SiteBalance") < seconds * load.changing) {
      throw new IllegalStateException(file + " has less than an hour's checkpoints or balances");
    }
    return file;
  }

  private static String periods(int seconds, String... events) {
    return Stream.of(events)
        .map(event -> ",+" + event + "#period=" + seconds * Holders.MILLIS_PER_SECOND + "ms")
        .collect(Collectors.joining());
  }

  private static long count(Path file, String type) throws IOException {
    long count = 0;
    try (RecordingFile events = new RecordingFile(file)) {
      while (events.hasMoreEvents()) {
        count += events.readEvent().getEventType().getName().equals(type) ? 1 : 0;
      }
    }
    return count;
  }

  private static void addUnder(Results results, String what, int limit, double value, String unit) {
    results.add(what, "", Target.under(limit, unit), value, Results.number(value) + unit);
  }
}
