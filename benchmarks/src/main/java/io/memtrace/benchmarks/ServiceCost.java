package io.memtrace.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** What the library alone costs the sample service, at 10,000 requests a second. */
final class ServiceCost implements Section {
  private static final String WHAT = "Service at 10,000 requests a second, ";
  private static final String AGAINST = "the library turned off";
  private static final List<String> OFF = List.of("-Dmemtrace.enabled=false");

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Pairs pairs = new Pairs(lab, "paced-service");
    Path file = lab.file("service.jfr");
    Pairs.Outcome light = pairs.compare(Overhead.PAIRS, List.of(Lab.recording("light", file)), OFF);
    Overhead.requireTracking(lab, file, "host");
    results.add(WHAT + "library turned off", Results.number(light.nanos().mean() / 1000) + " µs");
    Overhead.add(results, WHAT + "light recording", AGAINST, Target.atMost(1, "% more"), light);
    Pairs.Outcome full =
        pairs.compare(Overhead.PAIRS / 2, List.of(Lab.recording("full", file)), OFF);
    Overhead.add(results, WHAT + "full recording", AGAINST, Target.NONE, full);
  }
}
