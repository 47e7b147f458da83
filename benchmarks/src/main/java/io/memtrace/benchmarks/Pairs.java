package io.memtrace.benchmarks;

import io.memtrace.benchmarks.workloads.Workloads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a workload in two JVMs at the same time, each on a core of its own, and has them swap cores
 * about ten times a second. So a slow spell of the machine or of one core hits both.
 *
 * <p>Neither waits for long. The agent's allowances grow with the time that passes, so in a JVM
 * that rested between its turns they would weigh several times what they do in a busy one.
 *
 * @param workload a name that {@link Workloads} knows
 */
record Pairs(Lab lab, String workload) {
  /** From JDK 25 on, Netty turns Unsafe off, and Arrow's allocator needs it. */
  static final List<String> FOR_ARROW =
      List.of("--add-opens=java.base/java.nio=ALL-UNNAMED", "-Dio.netty.noUnsafe=false");

  private static final int WARM_UP_TURNS = 16;
  private static final int MOST_WARM_UPS = 30;
  private static final double QUIET_COMPILER_MILLIS = 100;
  private static final int TURNS = 40;

  /**
   * One value for each pair of JVMs. A JVM keeps its luck with addresses and with the compiler for
   * as long as it lives, so only those are independent of each other.
   *
   * @param nanos the rival's CPU time for a unit of work
   * @param percent how much more the tool takes
   * @param compilerSeconds how much longer the JIT worked with the tool, in the JVM's whole life
   */
  record Outcome(Rounds.Series nanos, Rounds.Series percent, Rounds.Series compilerSeconds) {}

  private record Both(double tool, double rival) {}

  /** The tool and the rival are JVM flags. */
  Outcome compare(int pairs, List<String> tool, List<String> rival) throws IOException {
    List<Double> nanos = new ArrayList<>();
    List<Double> percent = new ArrayList<>();
    List<Double> compilerSeconds = new ArrayList<>();
    for (int pair = 0; pair < pairs; pair++) {
      try (Worker with = start(tool);
          Worker without = start(rival)) {
        warmUp(with, without);
        Both cost = work(with, without, TURNS);
        nanos.add(cost.rival);
        percent.add(100 * (cost.tool / cost.rival - 1));
        Both compiled = compilerMillis(with, without);
        compilerSeconds.add((compiled.tool - compiled.rival) / 1000);
      }
    }
    return new Outcome(
        new Rounds.Series(nanos), new Rounds.Series(percent), new Rounds.Series(compilerSeconds));
  }

  /** Works until the JIT is nearly idle in both. A rest of the agent's burst of walks counts. */
  private static void warmUp(Worker with, Worker without) throws IOException {
    work(with, without, WARM_UP_TURNS);
    for (int round = 0; round < MOST_WARM_UPS; round++) {
      Both before = compilerMillis(with, without);
      work(with, without, WARM_UP_TURNS);
      Both after = compilerMillis(with, without);
      if (Math.max(after.tool - before.tool, after.rival - before.rival) < QUIET_COMPILER_MILLIS) {
        return;
      }
    }
    throw new IOException("the JIT did not come to rest");
  }

  /** The mean, so that work that comes only now and then counts. */
  private static Both work(Worker with, Worker without, int turns) throws IOException {
    double tool = 0;
    double rival = 0;
    for (int turn = 0; turn < turns; turn++) {
      with.send(String.valueOf(turn % 2));
      rival += without.ask(String.valueOf(1 - turn % 2));
      tool += with.answer();
    }
    return new Both(tool / turns, rival / turns);
  }

  private static Both compilerMillis(Worker with, Worker without) throws IOException {
    return new Both(with.ask("compiler"), without.ask("compiler"));
  }

  private Worker start(List<String> tool) throws IOException {
    List<String> flags = new ArrayList<>(tool);
    flags.add("-XX:-UseDynamicNumberOfCompilerThreads");
    flags.addAll(workload.equals("arrow") ? FOR_ARROW : List.of());
    return lab.worker(flags, Workloads.class, NativeLibraries.loops(lab), lab.file(""), workload);
  }
}
