package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.Snapshots;
import java.util.List;

/** How long a snapshot of a large ledger takes. */
final class SnapshotCost implements Section {
  @Override
  public void measure(Lab lab, Results results) throws Exception {
    Lab.Run run = lab.program(List.of(Lab.AGENT + "=sites=all"), Snapshots.class);
    double millis = run.find("([\\d.]+) ms each");
    results.add(
        "Snapshot of 10,000 holders, and their list",
        "",
        Target.under(10, " ms"),
        millis,
        Results.number(millis) + " ms");
    results.add("The JVM's first one", Results.number(run.find("([\\d.]+) ms at first")) + " ms");
  }
}
