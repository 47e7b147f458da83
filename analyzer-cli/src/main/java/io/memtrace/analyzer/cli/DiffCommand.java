package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.options.Choice;
import io.memtrace.analyzer.cli.options.OutputOptions;
import io.memtrace.analyzer.cli.options.QueryOptions;
import io.memtrace.analyzer.cli.options.ReportRunner;
import io.memtrace.analyzer.cli.options.StackOptions;
import io.memtrace.analyzer.diff.Diff;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.recording.Recording;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.flame.DiffFlameReport;
import io.memtrace.analyzer.report.json.DiffJson;
import io.memtrace.analyzer.report.options.Metric;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.text.DiffText;
import io.memtrace.analyzer.result.ProcessFigures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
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
      "  memtrace diff before.jfr after.jfr --stacks -o diff.svg",
      "  memtrace diff before.jfr after.jfr --from 30s --format json"
    })
final class DiffCommand implements Callable<Integer> {
  private static final List<Format> FORMATS = List.of(Format.TEXT, Format.JSON, Format.FLAMEGRAPH);

  @Parameters(index = "0", paramLabel = "BEFORE", description = "The recording to compare with.")
  private String before = "";

  @Parameters(index = "1", paramLabel = "AFTER", description = "The recording of the change.")
  private String after = "";

  @Option(
      names = "--format",
      paramLabel = "F",
      converter = Formats.class,
      completionCandidates = Formats.class,
      description = "text, json or flamegraph. The default follows the ending of -o, or is text.")
  private @Nullable Format format;

  @Mixin private OutputOptions output = new OutputOptions();

  @Option(
      names = "--space",
      paramLabel = "S",
      description = "The space that a flame graph shows; by default the highest.")
  private @Nullable String space;

  @Option(
      names = "--metric",
      paramLabel = "M",
      converter = AnalyzeCommand.Metrics.class,
      description = "What weighs a flame graph; by default live.")
  private @Nullable Metric metric;

  @Mixin private StackOptions stacks = new StackOptions();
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
    Format chosen = output.format(format, FORMATS);
    if (chosen != Format.FLAMEGRAPH && (space != null || metric != null)) {
      throw new UsageException(
          "--space and --metric choose what a flame graph shows. Add -o diff.svg");
    }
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
    ReportRunner runner = new ReportRunner(console, sides, files).with(stacks);
    List<ProcessFigures> both = runner.figures();
    Diff diff = Diff.of(both.get(0), both.get(1));
    Options options =
        new Options(space, metric, false, stacks.stacks(), output.all(), output.style(console));
    output.write(
        console,
        files,
        out -> {
          switch (chosen) {
            case JSON -> DiffJson.write(diff, out);
            case FLAMEGRAPH -> DiffFlameReport.write(diff, options, out);
            default -> DiffText.write(diff, options, out);
          }
        });
    if (!output.showsCaveats(chosen)) {
      runner.tellCaveats(both);
    }
    return ExitStatus.DONE;
  }

  static final class Formats extends Choice<Format> {
    Formats() {
      super(FORMATS);
    }
  }
}
