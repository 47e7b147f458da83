package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.report.AnalysisRun;
import io.memtrace.analyzer.report.Caveats;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.Options;
import io.memtrace.analyzer.report.Report;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a report where the user wants it, and sees to it that its caveats are seen. */
final class ReportRunner {
  private final Console console;
  private final AnalysisRun analyzer;
  private final List<Path> inputs;

  /** {@code inputs} are the files that must not be overwritten. */
  ReportRunner(Console console, AnalysisRun analyzer, List<Path> inputs) {
    this.console = console;
    this.analyzer = analyzer;
    this.inputs = inputs;
  }

  /** The format that was asked for, or the one that the file's name implies, or text. */
  static Format format(@Nullable Format asked, @Nullable Path file) {
    if (asked != null || file == null) {
      return asked != null ? asked : Format.TEXT;
    }
    return Format.ofFileName(file.toString()).orElse(Format.TEXT);
  }

  /** Writes to the file or, if there is none, to the stream. */
  void write(Report report, Options options, @Nullable Path file, OutputStream stream) {
    OutputWriter.Content content = out -> report.write(analyzer, options, out);
    if (file == null) {
      OutputWriter.toStream(stream, content);
    } else {
      OutputWriter.toFile(file, inputs, content);
    }
    if (file != null || !report.showsCaveats()) {
      analyzer.results().forEach(this::tellCaveats);
    }
    report.notes().forEach(note -> console.tell("note: " + note));
  }

  boolean wasExact() {
    return analyzer.results().values().stream().allMatch(ProcessFigures::exact);
  }

  private void tellCaveats(AnalysisRun.Subject subject, ProcessFigures process) {
    String whose = analyzer.subjects().size() > 1 ? subject.name() + ": " : "";
    Caveats.lines(process).forEach(line -> console.tell(whose + line));
  }
}
