package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.DirectBuffers;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * What each tool adds to allocating and freeing a direct buffer. Like the agent, async-profiler is
 * set to record every allocation and every free to a JFR file. It cannot go without stacks, so
 * there it takes a single frame.
 */
final class AgentCost implements Section {
  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path file = lab.file("buffers.jfr");
    String profiler = "-agentpath:" + lab.profiler() + "=start,nativemem=0,jfr,file=" + file;
    List<Double> nanos =
        Rounds.medians(
            5,
            List.of(
                churn(lab),
                churn(lab, Lab.AGENT, Lab.recording("full", file)),
                churn(lab, Lab.AGENT, Lab.recording("stacks", file)),
                churn(lab, profiler + ",cstack=no,jstackdepth=1"),
                churn(lab, profiler + ",jstackdepth=64"),
                churn(lab, "-XX:NativeMemoryTracking=detail")));
    List<Double> added = nanos.stream().map(each -> each - nanos.get(0)).toList();
    results.add("Direct buffer allocated and freed, no tool", Results.number(nanos.get(0)) + " ns");
    Target less = Target.under(1, "×");
    results.addRatio(
        "Added by the agent, no stacks",
        "async-profiler's `nativemem`, one frame",
        less,
        added.get(1),
        added.get(3),
        "ns");
    results.addRatio(
        "Added by the agent, with stacks",
        "async-profiler's `nativemem`, 64 frames",
        less,
        added.get(2),
        added.get(4),
        "ns");
    results.add(
        "Added by NMT in detail mode, which names no Java owner",
        Results.number(added.get(5)) + " ns");
  }

  private static Callable<Double> churn(Lab lab, String... flags) {
    return () -> lab.program(List.of(flags), DirectBuffers.class).find("([\\d.]+) ns each");
  }
}
