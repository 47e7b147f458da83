package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.PeerReader;
import io.memtrace.benchmarks.programs.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * The whole command beside a reader that only reads. All times include the JVM's start.
 *
 * @param peer as {@link PeerReader} calls it
 * @param against as the table calls it
 * @param least how many times as fast as the peer the command should be
 */
record AnalyzeSpeed(int millions, int rounds, String peer, String against, double least)
    implements Section {
  static final AnalyzeSpeed SHORT =
      new AnalyzeSpeed(10, 5, "jdk", "a bare `RecordingFile` loop", 2);
  static final AnalyzeSpeed LONG =
      new AnalyzeSpeed(100, 3, "async", "async-profiler's `JfrReader`", 1);

  private static final long MILLION = 1_000_000;

  /** Records a workload with buffers so large that JFR drops nothing. */
  static Path record(Lab lab, Workload.Shape shape, int millions) throws Exception {
    Path file = lab.file(shape + ".jfr");
    List<String> flags =
        List.of("-XX:FlightRecorderOptions:memorysize=256m", Lab.recording("full", file));
    lab.program(flags, Workload.class, shape, millions * MILLION, 2, 4 * MILLION).succeeded();
    return file;
  }

  /** The seconds that a peer takes. It must find all the events. */
  static Callable<Double> read(Lab lab, String peer, Path file, int millions) {
    return () -> {
      Lab.Run run = lab.program(List.of(), PeerReader.class, peer, file);
      if (run.find("(\\d+) events") < millions * MILLION) {
        throw new IllegalStateException(peer + " read only " + run.output());
      }
      return run.seconds();
    };
  }

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Launcher launcher = Launcher.in(lab);
    Path file = record(lab, Workload.Shape.PLAIN, millions);
    List<Double> seconds =
        Rounds.medians(
            rounds,
            List.of(
                read(lab, peer, file, millions),
                () -> launcher.seconds("analyze", file, "--strict"),
                () -> lab.analyze(file)));
    Files.delete(file);
    String what = "Speed of `analyze`, " + millions + " million events, ";
    Target target = Target.atLeast(least, "×");
    results.addRatio(what + "launcher", against, target, seconds.get(0), seconds.get(1), "s");
    results.addRatio(what + "bare jar", against, target, seconds.get(0), seconds.get(2), "s");
  }
}
