package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.DirectBuffers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
    String profiler = profiler(lab, file);
    String agent = Lab.AGENT + "=sites=off";
    List<Double> added =
        added(
            lab,
            List.of(
                List.of(agent, Lab.recording("full", file)),
                List.of(agent, Lab.recording("stacks", file)),
                List.of(profiler + ",cstack=no,jstackdepth=1"),
                List.of(profiler + ",jstackdepth=64"),
                List.of("-XX:NativeMemoryTracking=detail")));

    results.add("Direct buffer allocated and freed, no tool", Results.number(added.get(0)) + " ns");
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

  static String profiler(Lab lab, Path file) throws IOException {
    return "-agentpath:" + NativeLibraries.profiler(lab) + "=start,nativemem=0,jfr,file=" + file;
  }

  /** The nanoseconds of a buffer with no tool, and then what each list of flags adds to them. */
  static List<Double> added(Lab lab, List<List<String>> tools) throws Exception {
    List<Callable<Double>> rivals = new ArrayList<>(List.of(churn(lab, List.of())));
    tools.forEach(flags -> rivals.add(churn(lab, flags)));
    List<Double> nanos = new ArrayList<>(Rounds.medians(5, rivals));
    double alone = nanos.get(0);
    nanos.subList(1, nanos.size()).replaceAll(each -> each - alone);
    return nanos;
  }

  private static Callable<Double> churn(Lab lab, List<String> flags) {
    return () -> lab.program(flags, DirectBuffers.class).find("([\\d.]+) ns each");
  }
}
