package io.memtrace.analyzer.report;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.analysis.Listener;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.Replay;
import io.memtrace.analyzer.analysis.Times;
import io.memtrace.analyzer.trace.EventSource;
import io.memtrace.analyzer.trace.Progress;
import io.memtrace.analyzer.trace.TimeRange;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The processes that the user chose, ready to be analyzed. It remembers the results. */
public final class AnalysisRun {
  /**
   * A chosen process.
   *
   * @param index its place among all processes of the input, as {@code --process} takes it
   * @param window the time to report on
   */
  public record Subject(int index, EventSource source, TimeRange window) {
    /** For example "process 1 (pid 4242)". */
    public String name() {
      String pid =
          source.extent().pid().isPresent()
              ? " (pid " + source.extent().pid().getAsLong() + ")"
              : "";
      return "process " + index + pid;
    }

    /** Its name and its start, for a list to choose from. */
    public String description() {
      return name() + " from " + Times.iso(source.extent().span().from());
    }
  }

  private final List<Subject> subjects;
  private final boolean stacks;
  private final Progress progress;
  private final Map<Subject, ProcessFigures> results = new LinkedHashMap<>();

  public AnalysisRun(List<Subject> subjects, boolean stacks, Progress progress) {
    this.subjects = subjects;
    this.stacks = stacks;
    this.progress = progress;
  }

  /** In order of their start; never empty. */
  public List<Subject> subjects() {
    return subjects;
  }

  /** Whether paths are continued with call stacks. */
  public boolean stacks() {
    return stacks;
  }

  /** The process for something, such as "the celeritas format", that holds only one. */
  public Subject only(String what) {
    if (subjects.size() > 1) {
      throw new UsageException(
          what
              + " holds one process, and the input has "
              + subjects.stream().map(Subject::description).collect(Collectors.joining(", "))
              + ". Choose one with --process INDEX or --pid N");
    }
    return subjects.get(0);
  }

  public ProcessFigures analyze(Subject subject, Listener... listeners) {
    ProcessFigures figures =
        Replay.run(subject.source, subject.window, stacks, List.of(listeners), progress);
    results.put(subject, figures);
    return figures;
  }

  /** Analyzes each process, and returns {@link #results}. */
  public Map<Subject, ProcessFigures> analyzeAll() {
    subjects.forEach(this::analyze);
    return results();
  }

  /** What was analyzed so far, in order. */
  public Map<Subject, ProcessFigures> results() {
    return new LinkedHashMap<>(results);
  }
}
