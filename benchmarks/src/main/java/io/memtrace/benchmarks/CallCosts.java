package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.Calls;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What a pair of the library's calls costs, by JMH, beside two minimal JFR events. */
final class CallCosts implements Section {
  private static final String BARE = "two minimal JFR events";
  private static final List<String> METHODS = List.of("allocation", "scope");
  private static final List<String> SETTINGS = List.of("full", "light", "none");

  private record Fork(String method, String settings, int threads) {}

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    ToDoubleFunction<Fork> nanos = medians(lab);
    double bare = nanos.applyAsDouble(new Fork("bareEvents", "full", 1));
    double bareOnTwo = nanos.applyAsDouble(new Fork("bareEvents", "full", 2));
    for (String method : METHODS) {
      for (String settings : SETTINGS) {
        boolean scope = method.equals("scope");
        boolean full = settings.equals("full");
        String what =
            (scope ? "Scope, " : "Allocation and release, ")
                + (settings.equals("none") ? "no" : settings)
                + " recording";
        double one = nanos.applyAsDouble(new Fork(method, settings, 1));
        double two = nanos.applyAsDouble(new Fork(method, settings, 2));
        add(results, what, BARE, !full ? 0.15 : scope ? 2 : 1.5, one, bare);
        if (full) {
          add(results, what + ", two threads", BARE + " on two", 2.5, two, bareOnTwo);
        } else {
          add(results, what + ", two threads", "one thread", 1.3, two, one);
        }
      }
    }
  }

  private static ToDoubleFunction<Fork> medians(Lab lab) throws Exception {
    List<Fork> forks = new ArrayList<>();
    for (int threads = 1; threads <= 2; threads++) {
      forks.add(new Fork("bareEvents", "full", threads));
      for (String method : METHODS) {
        for (String settings : SETTINGS) {
          forks.add(new Fork(method, settings, threads));
        }
      }
    }
    List<Double> medians =
        Rounds.medians(
            5, forks.stream().<Callable<Double>>map(fork -> () -> score(lab, fork)).toList());
    return fork -> medians.get(forks.indexOf(fork));
  }

  private static void add(
      Results results, String what, String against, double most, double nanos, double bare) {
    results.addRatio(what, against, Target.atMost(most, "×"), nanos, bare, "ns");
  }

  private static double score(Lab lab, Fork fork) throws RunnerException {
    return new Runner(
            new OptionsBuilder()
                .include(Calls.class.getName() + "." + fork.method + "$")
                .param("settings", fork.settings)
                .threads(fork.threads)
                .jvm(lab.java())
                .forks(1)
                .jvmArgs(Lab.TOUCHED_HEAP.toArray(String[]::new))
                .warmupIterations(2 + fork.threads)
                .warmupTime(TimeValue.milliseconds(700))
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
