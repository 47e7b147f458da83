package io.memtrace.benchmarks;

import io.memtrace.samples.service.Service;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * The whole process's CPU time for each request of the sample service, JFR's threads included. A
 * busy neighbour adds far more than the 1% in question, so each rival's lowest run counts.
 */
final class ServiceCost implements Section {
  private static final String OFF = "-Dmemtrace.enabled=false";

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path file = lab.file("service.jfr");
    List<Rounds.Series> micros =
        Rounds.of(
            11,
            List.of(
                serve(lab, OFF),
                serve(lab, OFF),
                serve(lab, Lab.recording("light", file)),
                serve(lab, Lab.recording("full", file))));
    Rounds.Series without = micros.get(0);
    results.add(
        "Service at 10,000 requests a second, CPU per request, without memtrace",
        describe(without));
    add(results, "again, which shows the noise", Target.NONE, micros.get(1), without);
    add(results, "with a light recording", Target.atMost(1, "%"), micros.get(2), without);
    add(results, "with a full recording", Target.NONE, micros.get(3), without);
  }

  private static void add(
      Results results, String how, Target target, Rounds.Series with, Rounds.Series without) {
    double percent = 100 * (with.lowest() / without.lowest() - 1);
    String text = "%+.1f%%: %s".formatted(percent, describe(with));
    results.add("The same " + how, "without memtrace", target, percent, text);
  }

  private static String describe(Rounds.Series micros) {
    return Results.number(micros.lowest()) + " µs (median " + Results.number(micros.median()) + ")";
  }

  private static Callable<Double> serve(Lab lab, String flag) {
    return () ->
        lab.program(
                List.of(flag),
                Service.class,
                "--rate",
                10_000,
                "--warm-up",
                30_000,
                "--requests",
                40_000,
                "--fixed")
            .find("([\\d.]+) us of CPU");
  }
}
