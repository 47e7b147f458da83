package io.memtrace.analyzer.query;

import io.memtrace.analyzer.analysis.Listener;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.ProcessId;
import io.memtrace.analyzer.analysis.Replay;
import io.memtrace.analyzer.analysis.growth.Leaks;
import io.memtrace.analyzer.analysis.growth.LeaksBuilder;
import io.memtrace.analyzer.trace.EventSource;
import io.memtrace.analyzer.trace.Progress;
import io.memtrace.analyzer.trace.TimeRange;

/**
 * One process and a window of its time, ready to be analyzed. Each call replays it anew.
 *
 * @param stacks whether to continue each path with the allocating call stack
 */
public record AnalysisRun(
    ProcessId id, EventSource source, TimeRange window, boolean stacks, Progress progress) {
  public ProcessFigures figures() {
    return figures(Listener.NONE);
  }

  /** The listener follows the replay, event by event. */
  public ProcessFigures figures(Listener listener) {
    return Replay.run(id, source, window, stacks, listener, progress);
  }

  public Leaks leaks() {
    try (LeaksBuilder leaks = new LeaksBuilder(window)) {
      return leaks.build(figures(leaks));
    }
  }
}
