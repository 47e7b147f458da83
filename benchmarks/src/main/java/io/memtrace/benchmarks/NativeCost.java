package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.NativeWork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What it costs to track native libraries' memory. It needs Linux, glibc and a C++ compiler. */
final class NativeCost implements Section {
  private static final List<String> NO_TOOL = List.of();
  private static final String NATIVE_OFF = Lab.AGENT + "=native=off";
  private static final double MIB = 1 << 20;

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    if (!"Linux".equals(System.getProperty("os.name"))) {
      System.err.println("  Left out: it needs Linux");
      return;
    }
    mallocs(lab, results, "malloc", "`malloc` and `free`");
    mallocs(lab, results, "malloc-on-two", "`malloc` and `free`, two threads");
    String operators = added(turns(lab, "new", List.of(light(lab, Lab.AGENT), NO_TOOL)));
    results.add("`new` and `delete`", "untracked", Target.NONE, 0, operators);
    memory(lab, results, 1);
    memory(lab, results, 10);
    String scope =
        added(turns(lab, "scope", List.of(light(lab, Lab.AGENT), light(lab, NATIVE_OFF))));
    results.add("Scope under the agent", "`native=off`", Target.NONE, 0, scope);
  }

  private static void mallocs(Lab lab, Results results, String request, String what)
      throws Exception {
    String profiler =
        "-agentpath:%s=start,nativemem=0,cstack=no,jstackdepth=1,jfr,file=%s"
            .formatted(NativeLibraries.profiler(lab), lab.file("profile.jfr"));
    List<Rounds.Series> nanos =
        turns(lab, request, List.of(light(lab, Lab.AGENT), NO_TOOL, List.of(profiler)));
    Overhead.requireTracking(lab, recording(lab, Lab.AGENT), "native:malloc");
    double added = nanos.get(0).minus(nanos.get(1)).median();
    results.add(what, "untracked", Target.atMost(40, " ns more"), added, added(nanos));
    results.addRatio(
        "Added to " + what,
        "async-profiler's `nativemem`, one frame",
        Target.atMost(0.1, "×"),
        added,
        nanos.get(2).minus(nanos.get(1)).median(),
        "ns");
  }

  /** The tables stay larger once they have had to grow again, so the blocks are held twice. */
  private static void memory(Lab lab, Results results, int millions) throws IOException {
    int blocks = millions * 1_000_000;
    // The compilers' memory comes and goes by several MiB.
    try (Worker tracked = start(lab, List.of("-Xint", Lab.AGENT));
        Worker untracked = start(lab, List.of("-Xint"))) {
      gap(tracked, untracked, "release");
      double before = gap(tracked, untracked, "release");
      double each = (gap(tracked, untracked, "hold " + blocks) - before) / blocks;
      double kept = gap(tracked, untracked, "release") - before;
      gap(tracked, untracked, "hold " + blocks);
      double keptAgain = gap(tracked, untracked, "release") - before;
      results.add(
          "Memory for each of " + millions + " million live blocks",
          "untracked",
          Target.atMost(48, " bytes"),
          each,
          Results.number(each) + " bytes");
      results.add(
          "Still held after the " + millions + " million are freed; after a second time",
          "%.1f; %.1f MiB".formatted(kept / MIB, keptAgain / MIB));
    }
  }

  private static double gap(Worker first, Worker second, String request) throws IOException {
    return first.ask(request) - second.ask(request);
  }

  private static List<Rounds.Series> turns(Lab lab, String request, List<List<String>> tools)
      throws Exception {
    return new Turns(5, "warm-up " + request, 20, request).of(tool -> start(lab, tool), tools);
  }

  private static Worker start(Lab lab, List<String> tool) throws IOException {
    return lab.worker(tool, NativeWork.class, NativeLibraries.loops(lab));
  }

  private static List<String> light(Lab lab, String agent) {
    return List.of(agent, Lab.recording("light", recording(lab, agent)));
  }

  private static Path recording(Lab lab, String agent) {
    return lab.file(agent.equals(NATIVE_OFF) ? "native-off.jfr" : "native.jfr");
  }

  /** What the first rival adds to the second. */
  private static String added(List<Rounds.Series> nanos) {
    return "%+.1f ns (on %s)"
        .formatted(
            nanos.get(0).minus(nanos.get(1)).median(), Results.number(nanos.get(1).median()));
  }
}
