package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.report.Caveats;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.Options;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a report where the user wants it, and sees to it that its caveats are seen.
 *
 * @param inputs the files that must not be overwritten
 */
record ReportRunner(Console console, List<AnalysisRun> runs, List<Path> inputs) {
  /** The format that was asked for, or the one that the file's name implies, or text. */
  static Format format(@Nullable Format asked, @Nullable Path file) {
    if (asked != null || file == null) {
      return asked != null ? asked : Format.TEXT;
    }
    return Format.ofFileName(file.toString()).orElse(Format.TEXT);
  }

  List<ProcessFigures> figures() {
    return runs.stream().map(AnalysisRun::figures).toList();
  }

  /** Analyzes, and writes to the file or else to the stream. Returns whether all was exact. */
  boolean write(Format format, Options options, @Nullable Path file, OutputStream stream) {
    if (format.holdsOneProcess()) {
      QueryOptions.only(runs, "the " + format + " format");
    }
    List<ProcessFigures> processes = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    write(file, stream, out -> processes.addAll(format.write(runs, options, notes, out)));
    if (file != null || !format.showsCaveats()) {
      tellCaveats(processes);
    }
    notes.forEach(note -> console.tell("note: " + note));
    return processes.stream().allMatch(ProcessFigures::exact);
  }

  void write(@Nullable Path file, OutputStream stream, OutputWriter.Content content) {
    if (file == null) {
      OutputWriter.toStream(stream, content);
    } else {
      OutputWriter.toFile(file, inputs, content);
    }
  }

  void tellCaveats(List<ProcessFigures> processes) {
    for (ProcessFigures process : processes) {
      String whose = processes.size() > 1 ? process.id().name() + ": " : "";
      Caveats.lines(process).forEach(line -> console.tell(whose + line));
    }
  }
}
