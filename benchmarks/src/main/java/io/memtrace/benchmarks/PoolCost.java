package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.EchoServer;
import io.memtrace.benchmarks.programs.PooledBuffers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * What the agent, with a light recording, adds to Netty. The rivals take short turns, after a
 * warm-up that also uses up the burst in which the agent takes every site.
 */
final class PoolCost implements Section {
  private static final String AGAINST = "no agent";

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    List<String> agent = List.of(Lab.AGENT, Lab.recording("light", lab.file("pools.jfr")));
    for (String allocator : List.of("pooled", "adaptive")) {
      measureBuffers(lab, results, allocator, agent);
    }

    List<Rounds.Series> nanos =
        inTurns(lab, EchoServer.class, List.of(), List.of(List.of(), agent), 400_000, 101, 4000);
    results.add(
        "Netty echo server, CPU per message, no agent",
        Results.number(nanos.get(0).median() / 1000) + " µs");
    Rounds.Series percent = nanos.get(1).percentAbove(nanos.get(0));
    results.add(
        "The same with the agent",
        AGAINST,
        Target.atMost(3, "%"),
        percent.median(),
        ServiceCost.describe(percent));
  }

  private static void measureBuffers(Lab lab, Results results, String allocator, List<String> agent)
      throws Exception {
    List<List<String>> rivals =
        List.of(List.of(), agent, List.of("-Dio.netty.leakDetection.level=paranoid"));
    List<String> flags = List.of("-Dio.netty.allocator.type=" + allocator);
    List<Rounds.Series> nanos = inTurns(lab, PooledBuffers.class, flags, rivals, 2000, 31, 40);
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

  private static List<Rounds.Series> inTurns(
      Lab lab,
      Class<?> program,
      List<String> common,
      List<List<String>> rivals,
      int warmUp,
      int rounds,
      int turn)
      throws Exception {
    List<Worker> workers = new ArrayList<>();
    try {
      List<Callable<Double>> turns = new ArrayList<>();
      for (List<String> own : rivals) {
        List<String> flags = new ArrayList<>(Lab.TOUCHED_HEAP);
        flags.add("--enable-native-access=ALL-UNNAMED");
        flags.addAll(common);
        flags.addAll(own);
        Worker worker = lab.worker(flags, program);
        workers.add(worker);
        worker.ask(Integer.toString(warmUp));
        turns.add(() -> worker.ask(Integer.toString(turn)));
      }
      return Rounds.of(rounds, turns);
    } finally {
      close(workers);
    }
  }

  private static void close(List<Worker> workers) throws IOException {
    for (Worker worker : workers) {
      worker.close();
    }
  }
}
