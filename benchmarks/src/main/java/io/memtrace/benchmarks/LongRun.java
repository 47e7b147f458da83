package io.memtrace.benchmarks;

import io.memtrace.benchmarks.workloads.Mixture;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs all workloads together for a long time, while recordings start and stop. A twin without the
 * agent does the same rounds, so the gap between the two is the agent's own memory.
 */
final class LongRun implements Section {
  private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("minutes", 20));
  private static final List<String> RECORDINGS = List.of("light", "none", "full");
  private static final double MIB = 1 << 20;

  @Override
  public void measure(Lab lab, Results results) throws Exception {
    List<Double> heap = new ArrayList<>();
    List<Double> resident = new ArrayList<>();
    int wrong = 0;
    try (Worker traced = start(lab, "traced", Lab.AGENT);
        Worker twin = start(lab, "twin")) {
      for (Instant end = Instant.now().plus(LENGTH); Instant.now().isBefore(end); ) {
        String recording = RECORDINGS.get(heap.size() % RECORDINGS.size());
        twin.send(recording);
        traced.ask(recording);
        twin.answer();
        heap.add((traced.ask("heap") - twin.ask("heap")) / MIB);
        resident.add((traced.ask("resident") - twin.ask("resident")) / MIB);
        boolean right = traced.ask("wrong") == 0 && (recording.equals("none") || isRight(lab));
        wrong += right ? 0 : 1;
      }
    }
    String what = "Mixed work for " + LENGTH.toMinutes() + " minutes: ";
    results.add(
        what + "rounds with a wrong total",
        "",
        Target.atMost(0, ""),
        wrong,
        wrong + " of " + heap.size());
    results.add(what + "heap, by quarter", "no agent", Target.NONE, 0, byQuarter(heap));
    results.add(
        what + "resident size, by quarter", "no agent", Target.NONE, 0, byQuarter(resident));
  }

  private static Worker start(Lab lab, String name, String... tool) throws IOException {
    List<String> flags = new ArrayList<>(List.of(tool));
    flags.addAll(Pairs.FOR_ARROW);
    return lab.worker(flags, Mixture.class, NativeLibraries.loops(lab), lab.file(name));
  }

  /**
   * Whether the round's recording ends with the one Arrow buffer that is held, and has no warning
   * but the one that every light recording has.
   */
  private static boolean isRight(Lab lab) throws IOException, InterruptedException {
    Lab.Run report = lab.memtrace(256, "analyze", lab.file("traced/round.jfr"), "--format", "json");
    return !report.output().matches("(?s).*\"code\": ?\"(?!totals-only).*")
        && report.find("\"pool:arrow\": ?\\{[^{}]*\"live\": ?(\\d+)") == Mixture.HELD_BYTES;
  }

  private static String byQuarter(List<Double> mebibytes) {
    List<String> medians = new ArrayList<>();
    for (int quarter = 0, all = mebibytes.size(); quarter < 4; quarter++) {
      List<Double> part = mebibytes.subList(quarter * all / 4, (quarter + 1) * all / 4);
      medians.add("%+.1f".formatted(new Rounds.Series(part).median()));
    }
    return String.join(", ", medians) + " MiB";
  }
}
