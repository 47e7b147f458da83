package io.memtrace.analyzer.query;

import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.leaks.Leaks;
import io.memtrace.analyzer.leaks.LeaksBuilder;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.replay.Replay;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.ProcessId;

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
