package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.Workload.Shape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How the analysis grows with the recording's length, open blocks, paths and live allocations. */
final class AnalyzeScale implements Section {
  private static final int LARGEST_HEAP = 2048;

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path plain = AnalyzeSpeed.record(lab, Shape.PLAIN, AnalyzeSpeed.EVENTS);
    results.add(
        "Smallest heap for `analyze`, 10 million events", smallestHeap(lab, "analyze", plain));

    Path longer = AnalyzeSpeed.record(lab, Shape.PLAIN, 10 * AnalyzeSpeed.EVENTS);
    compare(
        lab,
        results,
        "`analyze`, 100 million events",
        longer,
        "10 million, both in 256 MiB",
        11,
        plain);
    Files.delete(longer);

    for (Shape shape : List.of(Shape.OPEN_BLOCKS, Shape.PATHS, Shape.LIVE)) {
      Path file = AnalyzeSpeed.record(lab, shape, AnalyzeSpeed.EVENTS);
      compare(
          lab,
          results,
          "`analyze`, " + shape.description(),
          file,
          "as many plain events",
          3,
          plain);
      results.add(
          "Smallest heap for `analyze`, " + shape.description(),
          smallestHeap(lab, "analyze", file));
      if (shape == Shape.LIVE) {
        results.add(
            "Smallest heap for `leaks`, " + shape.description(), smallestHeap(lab, "leaks", file));
      }
      Files.delete(file);
    }
  }

  private static void compare(
      Lab lab, Results results, String what, Path file, String against, double most, Path plain)
      throws Exception {
    List<Double> seconds =
        Rounds.medians(3, List.of(() -> lab.analyze(file), () -> lab.analyze(plain)));
    results.addRatio(what, against, Target.atMost(most, "×"), seconds.get(0), seconds.get(1), "s");
  }

  private static String smallestHeap(Lab lab, String command, Path file) throws Exception {
    for (int heap = 32; heap <= LARGEST_HEAP; heap *= 2) {
      if (lab.memtrace(heap, command, file).status() == 0) {
        return heap + " MiB";
      }
    }
    return "over " + LARGEST_HEAP + " MiB";
  }
}
