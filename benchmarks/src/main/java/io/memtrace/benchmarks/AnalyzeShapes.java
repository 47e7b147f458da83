package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.Workload.Shape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How the analysis copes with open blocks, paths and live allocations, and the heap it needs. */
final class AnalyzeShapes implements Section {
  private static final int MILLIONS = 10;
  private static final int ROUNDS = 3;
  private static final int LARGEST_HEAP = 2048;

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path plain = AnalyzeSpeed.record(lab, Shape.PLAIN, MILLIONS);
    results.add("Size of an event", Results.number(Files.size(plain) / 1e6 / MILLIONS) + " bytes");
    List<Double> withJmc =
        Rounds.medians(
            ROUNDS,
            List.of(AnalyzeSpeed.read(lab, "jmc", plain, MILLIONS), () -> lab.analyze(plain)));
    results.addRatio(
        "Speed of `analyze`, 10 million events, bare jar",
        "JMC's loader",
        Target.atLeast(5, "×"),
        withJmc.get(0),
        withJmc.get(1),
        "s");
    results.add(
        "Smallest heap for `analyze`, 10 million events", smallestHeap(lab, "analyze", plain));

    for (Shape shape : List.of(Shape.OPEN_BLOCKS, Shape.PATHS, Shape.LIVE)) {
      Path file = AnalyzeSpeed.record(lab, shape, MILLIONS);
      List<Double> seconds =
          Rounds.medians(ROUNDS, List.of(() -> lab.analyze(file), () -> lab.analyze(plain)));
      results.addRatio(
          "`analyze`, " + shape.description(),
          "as many plain events",
          Target.atMost(3, "×"),
          seconds.get(0),
          seconds.get(1),
          "s");
      for (String command :
          shape == Shape.LIVE ? List.of("analyze", "leaks") : List.of("analyze")) {
        results.add(
            "Smallest heap for `" + command + "`, " + shape.description(),
            smallestHeap(lab, command, file));
      }
      Files.delete(file);
    }
    Files.delete(plain);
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
