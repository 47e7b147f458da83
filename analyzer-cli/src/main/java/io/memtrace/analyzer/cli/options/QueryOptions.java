package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.query.Moment;
import io.memtrace.analyzer.query.Query;
import io.memtrace.analyzer.recording.Recording;
import io.memtrace.analyzer.result.ProcessId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose processes and a time window. With none set, it chooses everything. */
public final class QueryOptions {
  @Option(
      names = "--from",
      paramLabel = "T",
      converter = Moments.class,
      description =
          "Start of the time to report on: an offset from the start (90s) or the end (-5m), a"
              + " local clock time (14:30:05), or a full one (2026-12-25T14:30:05Z).")
  private @Nullable Moment from;

  @Option(
      names = "--to",
      paramLabel = "T",
      converter = Moments.class,
      description = "End of that time, written the same way.")
  private @Nullable Moment to;

  @Option(names = "--pid", paramLabel = "N", description = "Only the process with this id.")
  private @Nullable Long pid;

  @Option(
      names = "--process",
      paramLabel = "INDEX",
      description = "Only this process, counted from 0 in order of start.")
  private @Nullable Integer index;

  public List<AnalysisRun> select(Recording recording, boolean stacks, Progress progress) {
    return select(recording.processes(), stacks, progress);
  }

  public List<AnalysisRun> select(
      List<? extends EventSource> processes, boolean stacks, Progress progress) {
    if (pid != null && index != null) {
      throw new UsageException("give --pid or --process, not both");
    }
    try {
      return new Query(pid, index, from, to, stacks).select(processes, progress);
    } catch (Query.EmptyWindow e) {
      throw new UsageException("--from and --to leave no recorded time. " + e.getMessage());
    }
  }

  /** The process for something, such as "the celeritas format", that holds only one. */
  public static AnalysisRun only(List<AnalysisRun> runs, String what) {
    if (runs.size() > 1) {
      throw new UsageException(
          "%s holds one process, and the input has %s. Choose one with --process INDEX or --pid N"
              .formatted(what, ProcessId.describe(runs.stream().map(AnalysisRun::id))));
    }
    return runs.get(0);
  }
}
