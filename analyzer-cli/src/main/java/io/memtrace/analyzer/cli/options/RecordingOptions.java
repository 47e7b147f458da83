package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.recording.Recording;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The recordings that a command reports on, and the part of them that the user chose. */
public final class RecordingOptions {
  @Parameters(
      arity = "1..*",
      paramLabel = "RECORDING",
      description = "A .jfr file, a JFR repository folder, a gzip or zip file, or - for a pipe.")
  private List<String> names = List.of();

  @Mixin private QueryOptions selection = new QueryOptions();

  public ReportRunner open(Console console) {
    Progress progress = console.progress();
    Recording recording = Recording.open(names, console.in(), progress);
    return new ReportRunner(
        console, selection.select(recording, false, progress), recording.files());
  }
}
