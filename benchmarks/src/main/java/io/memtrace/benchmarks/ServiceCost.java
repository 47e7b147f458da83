package io.memtrace.benchmarks;

import io.memtrace.samples.service.Service;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/** The whole process's CPU time for each request of the sample service, JFR's threads included. */
final class ServiceCost implements Section {
  private static final String OFF = "-Dmemtrace.enabled=false";

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path file = lab.file("service.jfr");
    List<Rounds.Series> micros =
        Rounds.of(
            5,
            List.of(
                serve(lab, OFF),
                serve(lab, Lab.recording("light", file)),
                serve(lab, Lab.recording("full", file))));
    Rounds.Series without = micros.get(0);
    results.add(
        "Service at 10,000 requests a second, CPU per request, without memtrace",
        describe(without));
    add(results, "light", Target.atMost(1, "%"), micros.get(1), without);
    add(results, "full", Target.NONE, micros.get(2), without);
  }

  private static void add(
      Results results, String settings, Target target, Rounds.Series with, Rounds.Series without) {
    double percent = 100 * (with.median() / without.median() - 1);
    String text = "%+.1f%%: %s".formatted(percent, describe(with));
    results.add(
        "The same with a " + settings + " recording", "without memtrace", target, percent, text);
  }

  private static String describe(Rounds.Series micros) {
    return Results.number(micros.median()) + " µs (" + micros.range() + ")";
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
