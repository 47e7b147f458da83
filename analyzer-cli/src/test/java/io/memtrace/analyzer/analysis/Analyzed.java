package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.InventedProcess;
import io.memtrace.analyzer.trace.Progress;
import io.memtrace.analyzer.trace.TimeRange;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** The result of an invented process, with its host figures looked up by path. */
record Analyzed(ProcessFigures process) {
  static Analyzed of(InventedProcess program) {
    return between(program, 0, Long.MAX_VALUE);
  }

  /** With call stacks, where the program gave any. */
  static Analyzed between(InventedProcess program, long from, long to) {
    TimeRange span = program.extent().span();
    TimeRange window = new TimeRange(Math.max(from, span.from()), Math.min(to, span.to()));
    return new Analyzed(
        Replay.run(
            new ProcessId(0, OptionalLong.empty(), span.from()),
            program,
            window,
            true,
            Listener.NONE,
            Progress.NONE));
  }

  /** A figure of the whole process, which must be there. */
  long figure(Figure figure) {
    return process.figure(null, "host", figure).orElseThrow();
  }

  long figure(String path, Figure figure) {
    return process.figure(path(path), "host", figure).orElseThrow();
  }

  PathFigures path(String labels) {
    return process.paths().stream()
        .filter(path -> String.join("/", path.node().labels()).equals(labels))
        .findFirst()
        .orElseThrow();
  }

  List<Warning.Code> warnings() {
    return process.warnings().stream().map(Warning::code).toList();
  }

  String messages() {
    return process.warnings().stream().map(Warning::message).collect(Collectors.joining("\n"));
  }
}
