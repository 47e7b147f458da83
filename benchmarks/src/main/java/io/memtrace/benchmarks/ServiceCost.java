package io.memtrace.benchmarks;

import io.memtrace.samples.service.Service;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * The whole process's CPU time for each request of the sample service, JFR's threads included. A
 * busy neighbour can add far more than the 1% in question, so each run is set against the one
 * without memtrace in its round, and the spread of those changes is shown.
 */
final class ServiceCost implements Section {
  private static final String AGAINST = "without memtrace";
  private static final double MOST_PERCENT = 1;

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path file = lab.file("service.jfr");
    List<Rounds.Series> micros =
        Rounds.of(
            13,
            List.of(
                serve(lab, Lab.recording("light", file)),
                serve(lab, "-Dmemtrace.enabled=false"),
                serve(lab, Lab.recording("full", file))));
    Rounds.Series without = micros.get(1);
    results.add(
        "Service at 10,000 requests a second, CPU per request, without memtrace",
        Results.number(without.median()) + " µs");

    Rounds.Series light = micros.get(0).percentAbove(without);
    boolean undecided = light.quantile(0.25) <= MOST_PERCENT && MOST_PERCENT < light.quantile(0.75);
    results.add(
        "The same with a light recording",
        AGAINST,
        Target.atMost(MOST_PERCENT, "%"),
        light.quantile(0.25),
        describe(light) + (undecided ? " **undecided**" : ""));
    String full = describe(micros.get(2).percentAbove(without));
    results.add("The same with a full recording", AGAINST, Target.NONE, 0, full);
  }

  static String describe(Rounds.Series percent) {
    return "%+.1f%% (%+.1f to %+.1f)"
        .formatted(percent.median(), percent.quantile(0.25), percent.quantile(0.75));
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
