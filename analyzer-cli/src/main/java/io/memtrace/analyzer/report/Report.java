package io.memtrace.analyzer.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** One kind of output. It runs the analysis itself, so that it can listen to it. */
public interface Report {
  /** Writes to a buffered stream, which it leaves open. */
  void write(AnalysisRun analyzer, Options options, OutputStream out) throws IOException;

  /** Whether a reader sees the warnings in it. If not, the command prints them beside it. */
  default boolean showsCaveats() {
    return false;
  }

  /** After writing: what a reader must know of this output, and it has no place for. */
  default List<String> notes() {
    return List.of();
  }
}
