package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.PeerReader;
import io.memtrace.benchmarks.programs.Workload;
import io.memtrace.samples.pipeline.ImportPipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/** The whole command beside three readers that only read. All times include the JVM's start. */
final class AnalyzeSpeed implements Section {
  static final long EVENTS = 10_000_000;

  /** Records a workload with buffers so large that JFR drops nothing. */
  static Path record(Lab lab, Workload.Shape shape, long events) throws Exception {
    Path file = lab.file(shape + "-" + events + ".jfr");
    if (!Files.exists(file)) {
      List<String> flags =
          List.of("-XX:FlightRecorderOptions:memorysize=256m", Lab.recording("full", file));
      lab.program(flags, Workload.class, shape, events, 2, 4_000_000).succeeded();
    }
    return file;
  }

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path file = record(lab, Workload.Shape.PLAIN, EVENTS);
    List<Double> seconds =
        Rounds.medians(
            5,
            List.of(
                () -> lab.analyze(file),
                read(lab, "jdk", file),
                read(lab, "jmc", file),
                read(lab, "async", file)));
    String what = "Speed of the whole `analyze`, 10 million events";
    results.addRatio(
        what,
        "a bare `RecordingFile` loop",
        Target.atLeast(2, "×"),
        seconds.get(1),
        seconds.get(0),
        "s");
    results.addRatio(
        what, "JMC's loader", Target.atLeast(5, "×"), seconds.get(2), seconds.get(0), "s");
    results.addRatio(
        what, "async-profiler's `JfrReader`", Target.NONE, seconds.get(3), seconds.get(0), "s");
    results.add("Size of an event", Results.number((double) Files.size(file) / EVENTS) + " bytes");

    Path demo = lab.file("demo.jfr");
    lab.program(List.of("-XX:StartFlightRecording:filename=" + demo), ImportPipeline.class)
        .succeeded();
    double quick = Rounds.medians(5, List.of(() -> lab.analyze(demo))).get(0);
    results.add(
        "`analyze` of the demo recording",
        "",
        Target.under(1, " s"),
        quick,
        Results.number(quick) + " s");
  }

  private static Callable<Double> read(Lab lab, String reader, Path file) {
    return () -> {
      Lab.Run run = lab.program(List.of(), PeerReader.class, reader, file);
      if (run.find("(\\d+) events") < EVENTS) {
        throw new IllegalStateException(reader + " read only " + run.output());
      }
      return run.seconds();
    };
  }
}
