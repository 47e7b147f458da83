package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.StartUp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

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
    NativeRivals rivals = new NativeRivals(lab);
    mallocs(lab, rivals, results, "malloc", "`malloc` and `free`");
    mallocs(lab, rivals, results, "malloc-on-two", "`malloc` and `free`, two threads");
    results.add(
        "`new` and `delete`",
        "untracked",
        Target.NONE,
        0,
        added(rivals.turns("new", 5, 20, List.of(light(lab, Lab.AGENT), NO_TOOL)), "ns"));
    rocksDb(lab, rivals, results);
    memory(rivals, results, 1);
    memory(rivals, results, 10);
    List<List<String>> onAndOff = List.of(light(lab, Lab.AGENT), light(lab, NATIVE_OFF));
    String scope = added(rivals.turns("scope", 5, 20, onAndOff), "ns");
    results.add("Scope under the agent", "`native=off`", Target.NONE, 0, scope);
    String start =
        added(Rounds.of(31, List.of(startUp(lab, Lab.AGENT), startUp(lab, NATIVE_OFF))), "ms");
    results.add("Start of a JVM with the agent", "`native=off`", Target.NONE, 0, start);
  }

  private static void mallocs(
      Lab lab, NativeRivals rivals, Results results, String request, String what) throws Exception {
    String profiler =
        "-agentpath:%s=start,nativemem=0,cstack=no,jstackdepth=1,jfr,file=%s"
            .formatted(lab.profiler(), lab.file("profile.jfr"));
    List<Rounds.Series> nanos =
        rivals.turns(request, 5, 20, List.of(light(lab, Lab.AGENT), NO_TOOL, List.of(profiler)));
    requireTracking(lab);
    double added = nanos.get(0).minus(nanos.get(1)).median();
    results.add(what, "untracked", Target.atMost(40, " ns more"), added, added(nanos, "ns"));
    results.addRatio(
        "Added to " + what,
        "async-profiler's `nativemem`, one frame",
        Target.atMost(0.1, "×"),
        added,
        nanos.get(2).minus(nanos.get(1)).median(),
        "ns");
  }

  private static void rocksDb(Lab lab, NativeRivals rivals, Results results) throws Exception {
    List<List<String>> tools =
        List.of(light(lab, Lab.AGENT), NO_TOOL, light(lab, NATIVE_OFF), NO_TOOL);
    List<Rounds.Series> nanos = rivals.turns("rocksdb", 9, 60, tools);
    requireTracking(lab);
    Rounds.Series percent = nanos.get(0).percentAbove(nanos.get(1));
    results.add(
        "RocksDB put or get",
        "no agent",
        Target.atMost(3, "% more"),
        percent.median(),
        "%+.1f%% (on %s ns)".formatted(percent.median(), Results.number(nanos.get(1).median())));
    String off = "%+.1f%%".formatted(nanos.get(2).percentAbove(nanos.get(1)).median());
    results.add("The same with `native=off`", "no agent", Target.NONE, 0, off);
    String noise = "%+.1f%%".formatted(nanos.get(3).percentAbove(nanos.get(1)).median());
    results.add("The same with no agent, to show the noise", "no agent", Target.NONE, 0, noise);
  }

  /** The tables stay larger once they have had to grow again, so the blocks are held twice. */
  private static void memory(NativeRivals rivals, Results results, int millions)
      throws IOException {
    int blocks = millions * 1_000_000;
    // The compilers' memory comes and goes by several MiB.
    try (Worker tracked = rivals.start(List.of("-Xint", Lab.AGENT));
        Worker untracked = rivals.start(List.of("-Xint"))) {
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

  /** An agent that was built without its native library would seem to cost nothing. */
  private static void requireTracking(Lab lab) throws IOException, InterruptedException {
    Lab.Run report = lab.memtrace(256, "analyze", recording(lab, Lab.AGENT), "--format", "json");
    if (report.find("(?s)\"native:malloc\".*?\"allocations\": ?(\\d+)") < 100_000) {
      throw new IllegalStateException("the agent did not count the program's calls of malloc");
    }
  }

  private static List<String> light(Lab lab, String agent) {
    return List.of(agent, Lab.recording("light", recording(lab, agent)));
  }

  private static Path recording(Lab lab, String agent) {
    return lab.file(agent.equals(NATIVE_OFF) ? "native-off.jfr" : "native.jfr");
  }

  private static Callable<Double> startUp(Lab lab, String agent) {
    return () -> lab.program(List.of(agent), StartUp.class).find("(\\d+) ns") / 1e6;
  }

  /** What the first rival adds to the second. */
  private static String added(List<Rounds.Series> rivals, String unit) {
    return "%+.1f %s (on %s)"
        .formatted(
            rivals.get(0).minus(rivals.get(1)).median(),
            unit,
            Results.number(rivals.get(1).median()));
  }
}
