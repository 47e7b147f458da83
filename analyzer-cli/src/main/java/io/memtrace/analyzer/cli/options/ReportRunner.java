package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.console.OutputWriter;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.result.ProcessFigures;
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
public record ReportRunner(Console console, List<AnalysisRun> runs, List<Path> inputs) {
  /** The same runs, with stacks read as the user asked. */
  public ReportRunner with(StackOptions options) {
    return new ReportRunner(
        console,
        runs.stream().map(run -> run.with(options.stacks(), options.frames())).toList(),
        inputs);
  }

  public List<ProcessFigures> figures() {
    return runs.stream().map(AnalysisRun::figures).toList();
  }

  /** Analyzes, and writes to the file or else to the stream. Returns whether all was exact. */
  public boolean write(Format format, Options options, @Nullable Path file, OutputStream stream) {
    return write(out -> {}, format, options, file, stream);
  }

  /** The same, after something else. */
  boolean write(
      OutputWriter.Content lead,
      Format format,
      Options options,
      @Nullable Path file,
      OutputStream stream) {
    if (format.holdsOneProcess()) {
      QueryOptions.only(runs, "the " + format + " format");
    }
    List<ProcessFigures> processes = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    OutputWriter.toFileOrStream(
        file,
        inputs,
        stream,
        out -> {
          lead.writeTo(out);
          processes.addAll(format.write(runs, options, notes, out));
        });
    if (file != null || !format.showsCaveats()) {
      tellCaveats(processes);
    }
    notes.forEach(note -> console.tell("note: " + note));
    return processes.stream().allMatch(ProcessFigures::exact);
  }

  public void tellCaveats(List<ProcessFigures> processes) {
    for (ProcessFigures process : processes) {
      String whose = processes.size() > 1 ? process.id().name() + ": " : "";
      Caveats.lines(process).forEach(line -> console.tell(whose + line));
    }
  }
}
