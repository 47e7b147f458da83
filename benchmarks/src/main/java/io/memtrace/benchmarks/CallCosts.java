package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.Calls;
import java.util.List;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What a pair of the library's calls costs, by JMH, beside two minimal JFR events. */
final class CallCosts implements Section {
  private static final String BARE = "two minimal JFR events";

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    List<Double> nanos =
        Rounds.medians(
            7,
            List.of(
                fork(lab, "bareEvents", "full", 1),
                fork(lab, "allocation", "full", 1),
                fork(lab, "scope", "full", 1),
                fork(lab, "allocation", "none", 1),
                fork(lab, "scope", "none", 1),
                fork(lab, "allocation", "light", 1),
                fork(lab, "scope", "light", 1),
                fork(lab, "bareEvents", "full", 2),
                fork(lab, "allocation", "full", 2),
                fork(lab, "scope", "full", 2)));
    double bare = nanos.get(0);
    add(results, "Allocation and release, recording", BARE, 1.5, nanos.get(1), bare);
    add(results, "Scope, recording, default readings", BARE, 2, nanos.get(2), bare);
    add(results, "Allocation and release, no recording", BARE, 0.15, nanos.get(3), bare);
    add(results, "Scope, no recording", BARE, 0.15, nanos.get(4), bare);
    add(results, "Allocation and release, light recording", BARE, 0.15, nanos.get(5), bare);
    add(results, "Scope, light recording", BARE, 0.15, nanos.get(6), bare);
    String both = "the same on two threads";
    add(
        results,
        "Allocation and release, recording, two threads",
        both,
        2.5,
        nanos.get(8),
        nanos.get(7));
    add(results, "Scope, recording, two threads", both, 2.5, nanos.get(9), nanos.get(7));
  }

  private static void add(
      Results results, String what, String against, double most, double nanos, double bare) {
    results.addRatio(what, against, Target.atMost(most, "×"), nanos, bare, "ns");
  }

  private static Callable<Double> fork(Lab lab, String method, String settings, int threads) {
    return () -> score(lab, method, settings, threads);
  }

  private static double score(Lab lab, String method, String settings, int threads)
      throws RunnerException {
    return new Runner(
            new OptionsBuilder()
                .include(Calls.class.getName() + "." + method + "$")
                .param("settings", settings)
                .threads(threads)
                .jvm(lab.java())
                .forks(1)
                .jvmArgs(Lab.TOUCHED_HEAP.toArray(String[]::new))
                .warmupIterations(3)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(4)
                .measurementTime(TimeValue.milliseconds(400))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle()
        .getPrimaryResult()
        .getScore();
  }
}
