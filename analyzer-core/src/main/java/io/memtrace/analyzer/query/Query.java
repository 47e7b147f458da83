package io.memtrace.analyzer.query;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.model.FrameOptions;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.words.Times;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Which processes and which of their time to analyze. What is null sets no bound.
 *
 * @param index a process's place among all, from 0 in order of their start
 * @param stacks whether to continue each path with the allocating call stack
 */
public record Query(
    @Nullable Long pid,
    @Nullable Integer index,
    @Nullable Moment from,
    @Nullable Moment to,
    boolean stacks) {
  /** The query's times leave nothing of any process that it chose. */
  public static final class EmptyWindow extends RuntimeException {
    private static final long serialVersionUID = 1;

    private EmptyWindow(TimeRange span) {
      super("The recording runs from " + Times.iso(span.from()) + " to " + Times.iso(span.to()));
    }
  }

  /** Never empty. Offsets count from each process's own ends, and one outside them is left out. */
  public List<AnalysisRun> select(List<? extends EventSource> sources, Progress progress) {
    List<ProcessId> ids = new ArrayList<>();
    List<AnalysisRun> runs = new ArrayList<>();
    TimeRange firstChosen = null;
    for (EventSource source : sources) {
      TimeRange span = source.extent().span();
      ProcessId id = new ProcessId(ids.size(), source.extent().pid(), span.from(), source.origin());
      ids.add(id);
      if ((index == null || index == id.index())
          && (pid == null || id.pid().equals(OptionalLong.of(pid)))) {
        firstChosen = firstChosen != null ? firstChosen : span;

        long first = from == null ? span.from() : Math.max(span.from(), time(from, span));
        long last = to == null ? span.to() : Math.min(span.to(), time(to, span));
        if (first < last || (from == null && to == null)) {
          TimeRange window = new TimeRange(first, last);
          runs.add(new AnalysisRun(id, source, window, stacks, FrameOptions.DEFAULT, progress));
        }
      }
    }
    if (firstChosen == null) {
      throw new UsageException(
          "no such process. The input has " + ProcessId.describe(ids.stream()));
    }
    if (runs.isEmpty()) {
      throw new EmptyWindow(firstChosen);
    }
    return runs;
  }

  /** Finding the time zone takes a while, so it is asked for only here. */
  private static long time(Moment moment, TimeRange span) {
    return moment.within(span, ZoneId.systemDefault());
  }
}
