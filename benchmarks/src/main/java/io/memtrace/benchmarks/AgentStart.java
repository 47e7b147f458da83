package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.StartUp;
import java.util.ArrayList;
import java.util.List;

/** What the agent adds to a JVM's start and to its resident size, with and without a recording. */
final class AgentStart implements Section {
  private record Start(double millis, double mebibytes) {}

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    String light = Lab.recording("light", lab.file("start.jfr"));
    compare(lab, results, "", "no agent", List.of());
    compare(lab, results, ", light recording", "the recording alone", List.of(light));
  }

  private static void compare(
      Lab lab, Results results, String what, String against, List<String> common) throws Exception {
    List<String> withAgent = new ArrayList<>(common);
    withAgent.add(Lab.AGENT);
    List<Double> millis = new ArrayList<>();
    List<Double> mebibytes = new ArrayList<>();
    for (int round = 0; round < 11; round++) {
      Start with = start(lab, withAgent);
      Start without = start(lab, common);
      millis.add(with.millis - without.millis);
      mebibytes.add(with.mebibytes - without.mebibytes);
    }
    Interval.of(new Rounds.Series(millis))
        .addTo(results, "Time to `main`" + what, against, Target.under(150, " ms more"), " ms");
    Interval.of(new Rounds.Series(mebibytes))
        .addTo(results, "Resident size" + what, against, Target.under(16, " MiB more"), " MiB");
  }

  private static Start start(Lab lab, List<String> flags) throws Exception {
    long launched = System.nanoTime();
    Lab.Run run = lab.program(flags, StartUp.class);
    return new Start(
        (run.find("(-?\\d+) ns") - launched) / 1e6, run.find("VmRSS:\\s*(\\d+) kB") / 1024);
  }
}
