package io.memtrace.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** What the library alone costs the sample service, at 10,000 requests a second. */
final class ServiceCost implements Section {
  private static final String AGAINST = "the library turned off";

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path light = lab.file("light.jfr");
    List<Rounds.Series> nanos =
        Overhead.bySet(
            lab,
            "paced-service",
            List.of(
                List.of("-Dmemtrace.enabled=false"),
                List.of(Lab.recording("light", light)),
                List.of(Lab.recording("full", lab.file("full.jfr")))));
    lab.requireTracking(light, "host");
    Rounds.Series off = nanos.get(0);
    String what = "Service at 10,000 requests a second, ";
    results.add(what + "library turned off", Results.number(off.mean() / 1000) + " µs");
    Target most = Target.atMost(1, "% more");
    Overhead.add(results, what + "light recording", AGAINST, most, nanos.get(1), off);
    Overhead.add(results, what + "full recording", AGAINST, Target.NONE, nanos.get(2), off);
  }
}
