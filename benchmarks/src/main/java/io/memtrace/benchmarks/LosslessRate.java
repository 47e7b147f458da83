package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Doubles the event rate, with JFR's default buffers, until events are lost or it rises no more.
 */
final class LosslessRate implements Section {
  private static final int SECONDS = 5;
  private static final int INEXACT = 4;

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    for (int threads : List.of(1, 64)) {
      results.add(
          "Highest event rate without loss, " + threads + (threads == 1 ? " thread" : " threads"),
          climb(lab, threads));
    }
  }

  private static String climb(Lab lab, int threads) throws Exception {
    Path file = lab.file("rate.jfr");
    List<String> flags = new ArrayList<>(Lab.TOUCHED_HEAP);
    flags.add(Lab.recording("full", file));
    double best = 0;
    for (long rate = 1_000_000; ; rate *= 2) {
      double reached =
          lab.program(flags, Workload.class, Workload.Shape.PLAIN, SECONDS * rate, threads, rate)
              .find("(\\d+) events a second");
      Lab.Run analysis = lab.memtrace(256, "analyze", file, "--strict");
      if (analysis.status() == INEXACT) {
        return millions(best) + "; loss at " + millions(reached);
      }
      analysis.succeeded();
      best = Math.max(best, reached);
      if (reached < 0.8 * rate) {
        return millions(best) + ", as fast as the threads went";
      }
    }
  }

  private static String millions(double rate) {
    return Results.number(rate / 1e6) + " million/s";
  }
}
