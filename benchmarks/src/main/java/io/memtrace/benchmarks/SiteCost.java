package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.LiveAllocations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the agent adds to a direct buffer when it takes sites, and the heap that it needs. */
final class SiteCost implements Section {
  private static final String PROFILER = "async-profiler's `nativemem`, 64 frames";

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path file = lab.file("buffers.jfr");
    String light = Lab.recording("light", file);
    List<Double> added =
        AgentCost.added(
            lab,
            List.of(
                List.of(AgentCost.profiler(lab, file) + ",jstackdepth=64"),
                List.of(Lab.AGENT, light),
                List.of(Lab.AGENT + "=sites=all", light),
                List.of(Lab.AGENT + "=sites=off", light)));

    String what = "Added to a direct buffer by ";
    double rival = added.get(1);
    results.addRatio(
        what + "`sites=auto`", PROFILER, Target.atMost(0.25, "×"), added.get(2), rival, "ns");
    results.addRatio(
        what + "`sites=all`", PROFILER, Target.atMost(1, "×"), added.get(3), rival, "ns");
    results.add(what + "`sites=off`", Results.number(added.get(4)) + " ns");

    for (String settings : List.of("light", "full")) {
      // By default a full collection leaves some garbage in place.
      List<String> flags = new ArrayList<>(List.of("-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0"));
      flags.addAll(List.of(Lab.AGENT + "=sites=all", Lab.recording(settings, file)));
      double bytes = lab.program(flags, LiveAllocations.class).find("([\\d.]+) bytes each");
      results.add(
          "Heap for each live allocation, " + settings + " recording",
          "",
          Target.atMost(64, " bytes"),
          bytes,
          Results.number(bytes) + " bytes");
    }
  }
}
