package io.memtrace.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The Spark job against {@code fleet}, on the same recordings and the same cores. */
final class SparkSpeed implements Section {
  private static final int NEWEST_JDK = 21;

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    String home = System.getenv("SPARK_HOME");
    int jdk = Integer.parseInt(lab.jdkName().replaceAll("JDK (\\d+).*", "$1"));
    for (int count : List.of(100, 1000)) {
      String what = "Spark in local mode, %,d light recordings".formatted(count);
      if (home == null || jdk > NEWEST_JDK) {
        String reason = home == null ? "needs `SPARK_HOME`" : "Spark does not run";
        results.add(what, "`fleet`", Target.NONE, 0, reason);
        continue;
      }
      Path folder = Replicas.folder(lab, count);
      List<Double> seconds =
          Rounds.medians(3, List.of(() -> fleet(lab, folder), () -> spark(lab, home, folder)));
      results.addRatio(what, "`fleet`", Target.NONE, seconds.get(1), seconds.get(0), "s");
    }
  }

  private static double fleet(Lab lab, Path folder) throws IOException, InterruptedException {
    return lab.memtrace(256, "fleet", folder, "-o", lab.file("fleet.json")).succeeded().seconds();
  }

  private static double spark(Lab lab, String home, Path folder)
      throws IOException, InterruptedException {
    Path report = Files.createTempDirectory(lab.file(""), "spark");
    List<String> command =
        List.of(
            Path.of(home, "bin", "spark-submit").toString(),
            "--master=local[*]",
            "--conf=spark.driver.host=127.0.0.1",
            "--conf=spark.ui.enabled=false",
            "spark/target/memtrace-spark.jar",
            folder.toString(),
            "--output=" + report);
    double seconds = lab.script(command).succeeded().seconds();
    if (Files.mismatch(report.resolve("summary.json"), lab.file("fleet.json")) >= 0) {
      throw new IllegalStateException("Spark and fleet summarize " + folder + " differently");
    }
    return seconds;
  }
}
