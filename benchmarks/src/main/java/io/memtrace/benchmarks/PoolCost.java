package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.PooledBuffers;
import java.util.ArrayList;
import java.util.List;

/** What the agent, with a light recording, adds to one of Netty's buffers. */
final class PoolCost implements Section {
  private static final String AGAINST = "no agent";

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    List<String> agent = List.of(Lab.AGENT, Lab.recording("light", lab.file("pools.jfr")));
    for (String allocator : List.of("pooled", "adaptive")) {
      measureBuffers(lab, results, allocator, agent);
    }
  }

  private static void measureBuffers(Lab lab, Results results, String allocator, List<String> agent)
      throws Exception {
    List<List<String>> rivals =
        List.of(List.of(), agent, List.of("-Dio.netty.leakDetection.level=paranoid"));
    Turns.Program program =
        tool -> {
          List<String> flags = new ArrayList<>(tool);
          flags.add("-Dio.netty.allocator.type=" + allocator);
          return lab.worker(flags, PooledBuffers.class);
        };
    List<Rounds.Series> nanos = new Turns(1, "2000", 31, "40").of(program, rivals);
    double added = nanos.get(1).minus(nanos.get(0)).median();

    String buffer = "buffer of Netty's " + allocator + " allocator";
    results.add(
        "A " + buffer + " taken and released, no agent",
        Results.number(nanos.get(0).median()) + " ns");
    String what = "Added by the agent to a " + buffer;
    results.add(what, AGAINST, Target.atMost(60, " ns"), added, Results.number(added) + " ns");
    results.addRatio(
        what,
        "Netty's leak detector at `paranoid`",
        Target.atMost(0.05, "×"),
        added,
        nanos.get(2).minus(nanos.get(0)).median(),
        "ns");
  }
}
