package io.memtrace.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The process's CPU time for a unit of real work, the JIT's aside, with the agent's defaults and a
 * light recording, beside the tools that could stay on in its place.
 *
 * @param workload as {@link Pairs} takes it
 */
record Overhead(String workload, String title) implements Section {
  static final int PAIRS = Integer.getInteger("pairs", 8);

  private static final String AGAINST = "no agent";
  private static final List<String> NO_TOOL = List.of();

  /** A tool that is not at work would seem to cost nothing. {@code spaces} is a pattern. */
  static void requireTracking(Lab lab, Path recording, String spaces)
      throws IOException, InterruptedException {
    lab.memtrace(256, "analyze", recording, "--format", "json")
        .find("\"(?:" + spaces + ")\": ?\\{[^{}]*\"allocations\": ?(\\d{4,})");
  }

  static void add(Results results, String what, String against, Target target, Pairs.Outcome of) {
    Interval.of(of.percent()).addTo(results, what, against, target, "%");
  }

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Pairs pairs = new Pairs(lab, workload);
    Path recording = lab.file("overhead.jfr");
    List<String> agent = List.of(Lab.AGENT, Lab.recording("light", recording));
    Pairs.Outcome cost = pairs.compare(PAIRS, agent, NO_TOOL);
    requireTracking(lab, recording, "host|native:malloc|pool:\\w+");
    results.add(title + ", no agent", Results.number(cost.nanos().mean() / 1000) + " µs");
    add(results, title, AGAINST, Target.atMost(2, "% more"), cost);
    Interval.of(cost.compilerSeconds())
        .addTo(results, title + ", the JIT's time", AGAINST, Target.NONE, " s");

    String profiler =
        "-agentpath:%s=start,nativemem=1m,jfr,file=%s"
            .formatted(NativeLibraries.profiler(lab), lab.file("profile.jfr"));
    Target ahead = Target.under(0, "% more");
    Pairs.Outcome toProfiler = pairs.compare(PAIRS / 2, agent, List.of(profiler));
    add(results, title, "async-profiler's `nativemem=1m`", ahead, toProfiler);
    List<String> nmt = List.of("-XX:NativeMemoryTracking=detail");
    add(results, title, "NMT in detail mode", ahead, pairs.compare(PAIRS / 2, agent, nmt));
    Pairs.Outcome control = pairs.compare(PAIRS, NO_TOOL, NO_TOOL);
    add(results, title + ", no agent, as a control", AGAINST, Target.NONE, control);
  }
}
