package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.analysis.Times;
import io.memtrace.analyzer.report.AnalysisRun;
import io.memtrace.analyzer.trace.EventSource;
import io.memtrace.analyzer.trace.Recording;
import io.memtrace.analyzer.trace.TimeRange;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose processes and a time window. With none set, it chooses everything. */
final class QueryOptions {
  @Option(
      names = "--from",
      paramLabel = "T",
      converter = Moment.Converter.class,
      description =
          "Start of the time to report on: an offset from the start (90s) or the end (-5m), a"
              + " local clock time (14:30:05), or a full one (2026-12-25T14:30:05Z).")
  private @Nullable Moment from;

  @Option(
      names = "--to",
      paramLabel = "T",
      converter = Moment.Converter.class,
      description = "End of that time, written the same way.")
  private @Nullable Moment to;

  @Option(names = "--pid", paramLabel = "N", description = "Only the process with this id.")
  private @Nullable Long pid;

  @Option(
      names = "--process",
      paramLabel = "INDEX",
      description = "Only this process, counted from 0 in order of start.")
  private @Nullable Integer index;

  List<AnalysisRun.Subject> choose(Recording recording) {
    if (pid != null && index != null) {
      throw new UsageException("give --pid or --process, not both");
    }
    List<AnalysisRun.Subject> all = new ArrayList<>();
    for (EventSource source : recording.processes()) {
      all.add(new AnalysisRun.Subject(all.size(), source, source.extent().span()));
    }
    List<AnalysisRun.Subject> chosen =
        all.stream()
            .filter(subject -> index == null || index == subject.index())
            .filter(
                subject ->
                    pid == null || subject.source().extent().pid().equals(OptionalLong.of(pid)))
            .toList();
    if (chosen.isEmpty()) {
      throw new UsageException(
          "no such process. The input has "
              + all.stream()
                  .map(AnalysisRun.Subject::description)
                  .collect(Collectors.joining(", ")));
    }
    return from == null && to == null ? chosen : narrow(chosen);
  }

  /** Offsets count from each process's own start and end. One outside the window is left out. */
  private List<AnalysisRun.Subject> narrow(List<AnalysisRun.Subject> subjects) {
    List<AnalysisRun.Subject> inside = new ArrayList<>();
    ZoneId zone = ZoneId.systemDefault();
    for (AnalysisRun.Subject subject : subjects) {
      TimeRange span = subject.window();
      long first = from == null ? span.from() : Math.max(span.from(), from.within(span, zone));
      long last = to == null ? span.to() : Math.min(span.to(), to.within(span, zone));
      if (first < last) {
        inside.add(
            new AnalysisRun.Subject(subject.index(), subject.source(), new TimeRange(first, last)));
      }
    }
    if (inside.isEmpty()) {
      TimeRange span = subjects.get(0).window();
      throw new UsageException(
          "--from and --to leave no recorded time. The recording runs from %s to %s"
              .formatted(Times.iso(span.from()), Times.iso(span.to())));
    }
    return inside;
  }
}
