package io.memtrace.analyzer.fleet;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;

/** Some processes of a fleet, and what was skipped. Both lists are always in one fixed order. */
public record Summaries(List<ProcessSummary> processes, List<Skipped> skipped)
    implements Serializable {
  public Summaries {
    processes = processes.stream().sorted(ProcessSummary.ORDER).toList();
    skipped = skipped.stream().distinct().sorted(Skipped.ORDER).toList();
  }

  public static Summaries ofSkipped(List<Skipped> skipped) {
    return new Summaries(List.of(), skipped);
  }

  /** Neither the order of the parts nor how they were merged before changes the result. */
  public static Summaries merge(Collection<Summaries> parts) {
    return new Summaries(
        parts.stream().flatMap(part -> part.processes.stream()).toList(),
        parts.stream().flatMap(part -> part.skipped.stream()).toList());
  }
}
