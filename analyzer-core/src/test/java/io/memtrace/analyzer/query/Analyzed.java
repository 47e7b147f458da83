package io.memtrace.analyzer.query;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.FrameOptions;
import io.memtrace.analyzer.model.Origin;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.result.Warning;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** The result of an invented process, with its host figures looked up by path. */
public record Analyzed(ProcessFigures process) {
  public static Analyzed of(InventedProcess program) {
    return between(program, 0, Long.MAX_VALUE);
  }

  /** With call stacks, where the program gave any. */
  public static Analyzed between(InventedProcess program, long from, long to) {
    return new Analyzed(run(program, from, to).figures());
  }

  public static AnalysisRun run(InventedProcess program, long from, long to) {
    TimeRange span = program.extent().span();
    TimeRange window = new TimeRange(Math.max(from, span.from()), Math.min(to, span.to()));
    ProcessId id = new ProcessId(0, OptionalLong.empty(), span.from(), Origin.UNKNOWN);
    return new AnalysisRun(id, program, window, true, FrameOptions.DEFAULT, Progress.NONE);
  }

  /** A figure of the whole process, which must be there. */
  public long figure(Figure figure) {
    return process.figure(null, "host", figure).orElseThrow();
  }

  public long figure(String path, Figure figure) {
    return process.figure(path(path), "host", figure).orElseThrow();
  }

  /** A figure of a path or, for null, of the process, in any space. */
  public OptionalLong find(String path, String space, Figure figure) {
    return process.figure(path == null ? null : path(path), space, figure);
  }

  public PathFigures path(String labels) {
    return process.paths().stream()
        .filter(path -> String.join("/", path.node().labels()).equals(labels))
        .findFirst()
        .orElseThrow();
  }

  public List<Warning.Code> warnings() {
    return process.warnings().stream().map(Warning::code).toList();
  }

  public String messages() {
    return process.warnings().stream().map(Warning::message).collect(Collectors.joining("\n"));
  }
}
