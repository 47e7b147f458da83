package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.options.QueryOptions;
import io.memtrace.analyzer.cli.options.ReportRunner;
import io.memtrace.analyzer.cli.options.TextOrJsonOptions;
import io.memtrace.analyzer.diff.Diff;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.recording.Recording;
import io.memtrace.analyzer.report.json.DiffJson;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.text.DiffText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Compares two recordings by path, largest change first.",
    footer = {
      "",
      "--from, --to, --pid and --process apply to both recordings.",
      "",
      "Examples:",
      "  memtrace diff before.jfr after.jfr",
      "  memtrace diff before.jfr after.jfr --from 30s --format json"
    })
final class DiffCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "BEFORE", description = "The recording to compare with.")
  private String before = "";

  @Parameters(index = "1", paramLabel = "AFTER", description = "The recording of the change.")
  private String after = "";

  @Mixin private TextOrJsonOptions output = new TextOrJsonOptions();
  @Mixin private QueryOptions selection = new QueryOptions();

  private final Console console;

  DiffCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    if (before.equals("-") && after.equals("-")) {
      throw new UsageException("only one of the recordings can come from standard input");
    }
    boolean json = output.wantsJson();
    Progress progress = console.progress();
    List<AnalysisRun> sides = new ArrayList<>();
    List<Path> files = new ArrayList<>();
    for (String name : List.of(before, after)) {
      Recording recording = Recording.open(List.of(name), console.in(), progress);
      files.addAll(recording.files());
      try {
        sides.add(
            QueryOptions.only(selection.select(recording, false, progress), "a side of diff"));
      } catch (UsageException e) {
        throw new UsageException(name + ": " + e.getMessage());
      }
    }
    Diff diff = Diff.of(sides.get(0).figures(), sides.get(1).figures());
    Options options = output.options(console, false);
    output.write(
        new ReportRunner(console, sides, files),
        List.of(diff.before(), diff.after()),
        json ? out -> DiffJson.write(diff, out) : out -> DiffText.write(diff, options, out));
    return ExitStatus.DONE;
  }
}
