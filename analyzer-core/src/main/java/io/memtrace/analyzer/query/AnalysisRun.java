package io.memtrace.analyzer.query;

import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.explain.Explainer;
import io.memtrace.analyzer.explain.SpaceLevels;
import io.memtrace.analyzer.leaks.Leaks;
import io.memtrace.analyzer.leaks.LeaksBuilder;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.model.FrameOptions;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.replay.Replay;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.why.Explanation;
import java.util.List;
import java.util.function.BiFunction;

/**
 * One process and a window of its time, ready to be analyzed. Each call replays it anew.
 *
 * @param stacks whether to continue each path with the allocating call stack
 */
public record AnalysisRun(
    ProcessId id,
    EventSource source,
    TimeRange window,
    boolean stacks,
    FrameOptions frames,
    Progress progress) {
  /** The same process and time, with stacks read in another way. */
  public AnalysisRun with(boolean newStacks, FrameOptions newFrames) {
    return new AnalysisRun(id, source, window, newStacks, newFrames, progress);
  }

  /** The listeners follow the replay, event by event. */
  public ProcessFigures figures(Listener... listeners) {
    return Replay.run(id, source, window, stacks, frames, List.of(listeners), progress);
  }

  /** It always goes by sites. */
  public Explanation why() {
    return why((explanation, bySite) -> explanation);
  }

  /** The same, for a caller that also needs the holders by site on which it rests. */
  public <T> T why(BiFunction<Explanation, Leaks, T> result) {
    AnalysisRun run = with(true, new FrameOptions(true, frames.own()));
    SpaceLevels levels = new SpaceLevels(window);
    Leaks bySite;
    try (LeaksBuilder leaks = new LeaksBuilder(window, true)) {
      bySite = leaks.build(run.figures(leaks, levels));
    }
    return result.apply(Explainer.explain(source, bySite, levels), bySite);
  }

  public Leaks leaks() {
    try (LeaksBuilder leaks = new LeaksBuilder(window, stacks)) {
      return leaks.build(figures(leaks));
    }
  }
}
