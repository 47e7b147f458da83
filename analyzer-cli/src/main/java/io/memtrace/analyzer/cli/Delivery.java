package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.report.Analyzer;
import io.memtrace.analyzer.report.Caveats;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.Options;
import io.memtrace.analyzer.report.Report;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a report where the user wants it, and sees to it that its caveats are seen. */
final class Delivery {
  private final Console console;
  private final Analyzer analyzer;
  private final List<Path> inputs;

  /** {@code inputs} are the files that must not be overwritten. */
  Delivery(Console console, Analyzer analyzer, List<Path> inputs) {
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
    Destination.Content content = out -> report.write(analyzer, options, out);
    if (file == null) {
      Destination.toStream(stream, content);
    } else {
      Destination.toFile(file, inputs, content);
    }
    if (file != null || !report.showsCaveats()) {
      analyzer.results().forEach(this::tellCaveats);
    }
    report.notes().forEach(note -> console.tell("note: " + note));
  }

  boolean wasExact() {
    return analyzer.results().values().stream().allMatch(ProcessFigures::exact);
  }

  private void tellCaveats(Analyzer.Subject subject, ProcessFigures process) {
    String whose = analyzer.subjects().size() > 1 ? subject.name() + ": " : "";
    Caveats.lines(process).forEach(line -> console.tell(whose + line));
  }
}
