package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.FirstCall;
import java.util.List;

/** How long the library takes to load and answer in a JVM that is not recording. */
final class FirstCallCost implements Section {
  @Override
  public void measure(Lab lab, Results results) throws Exception {
    double millis =
        Rounds.medians(
                15, List.of(() -> lab.program(List.of(), FirstCall.class).find("(\\d+) ns") / 1e6))
            .get(0);
    results.add(
        "First call, no recording; JFR stays unstarted",
        "",
        Target.under(50, " ms"),
        millis,
        Results.number(millis) + " ms");
  }
}
