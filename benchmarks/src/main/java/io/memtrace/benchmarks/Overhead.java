package io.memtrace.benchmarks;

import io.memtrace.benchmarks.workloads.Workloads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The whole process's CPU time for a unit of real work, with the agent's defaults and a light
 * recording, beside the tools that could stay on in its place.
 */
final class Overhead implements Section {
  /** From JDK 25 on, Netty turns Unsafe off, and Arrow's allocator needs it. */
  static final List<String> FOR_ARROW =
      List.of("--add-opens=java.base/java.nio=ALL-UNNAMED", "-Dio.netty.noUnsafe=false");

  private static final String AGAINST = "no agent";
  private static final List<String> NO_TOOL = List.of();

  /** The requests are steps of work. */
  private static final Turns TURNS = new Turns(Integer.getInteger("sets", 12), "150", 80, "1");

  private final String workload;
  private final String title;

  /** {@code workload} is a name that {@link Workloads} knows. */
  Overhead(String workload, String title) {
    this.workload = workload;
    this.title = title;
  }

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Path recording = lab.file("overhead.jfr");
    String profiler =
        "-agentpath:%s=start,nativemem=1m,jfr,file=%s"
            .formatted(lab.profiler(), lab.file("profile.jfr"));
    List<Rounds.Series> nanos =
        bySet(
            lab,
            workload,
            List.of(
                NO_TOOL,
                List.of(Lab.AGENT, Lab.recording("light", recording)),
                List.of(profiler),
                List.of("-XX:NativeMemoryTracking=detail"),
                NO_TOOL));
    lab.requireTracking(recording, "host|native:malloc|pool:\\w+");
    Rounds.Series bare = nanos.get(0);
    Rounds.Series agent = nanos.get(1);
    results.add(title + ", no agent", Results.number(bare.mean() / 1000) + " µs");
    add(results, title, AGAINST, Target.atMost(2, "% more"), agent, bare);
    Target ahead = Target.under(0, "% more");
    add(results, title, "async-profiler's `nativemem=1m`", ahead, agent, nanos.get(2));
    add(results, title, "NMT in detail mode", ahead, agent, nanos.get(3));
    add(results, title + ", no agent, as a control", AGAINST, Target.NONE, nanos.get(4), bare);
  }

  /** Each tool's nanoseconds for a unit of work, with one value for each set of JVMs. */
  static List<Rounds.Series> bySet(Lab lab, String workload, List<List<String>> tools)
      throws Exception {
    return TURNS.of(tool -> start(lab, workload, tool), tools).stream().map(TURNS::bySet).toList();
  }

  static void add(
      Results results,
      String what,
      String against,
      Target target,
      Rounds.Series with,
      Rounds.Series without) {
    Interval.of(with.percentAbove(without)).addTo(results, what, against, target, "%");
  }

  private static Worker start(Lab lab, String workload, List<String> tool) throws IOException {
    List<String> flags = new ArrayList<>(tool);
    flags.addAll(workload.equals("arrow") ? FOR_ARROW : List.of());
    return lab.worker(flags, Workloads.class, lab.loops(), lab.file(""), workload);
  }
}
