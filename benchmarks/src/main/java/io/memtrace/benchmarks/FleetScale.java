package io.memtrace.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How {@code fleet} grows with the number of recordings, and what it saves over {@code why}. */
final class FleetScale implements Section {
  private static final int HEAP = 256;

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path hundred = Replicas.folder(lab, 100);
    Path thousand = Replicas.folder(lab, 1000);
    List<Double> seconds =
        Rounds.medians(
            3, List.of(() -> fleet(lab, thousand, 1000), () -> fleet(lab, hundred, 100)));
    results.addRatio(
        "`fleet`, 1,000 light recordings",
        "100, both in 256 MiB",
        Target.atMost(11, "×"),
        seconds.get(0),
        seconds.get(1),
        "s");
    double inTurn = 0;
    for (int i = 0; i < 100; i++) {
      inTurn +=
          lab.memtrace(HEAP, "why", hundred.resolve("pod-" + i + ".jfr")).succeeded().seconds();
    }
    results.addRatio(
        "Speed of `fleet`, 100 light recordings",
        "`why` on each in turn",
        Target.atLeast(10, "×"),
        inTurn,
        seconds.get(1),
        "s");
    results.add(
        "Size of each of those recordings",
        Results.number(Files.size(hundred.resolve("pod-0.jfr")) / 1024.0) + " KiB");
  }

  /** A run that took the replicas for copies of each other would be quick, and wrong. */
  private static double fleet(Lab lab, Path folder, int count) throws Exception {
    Lab.Run run = lab.memtrace(HEAP, "fleet", folder, "--format", "json").succeeded();
    long processes = run.output().lines().filter(line -> line.contains("\"verdict\"")).count();
    if (processes != count) {
      throw new IllegalStateException(folder + " gave " + processes + " processes, not " + count);
    }
    return run.seconds();
  }
}
