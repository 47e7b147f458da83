package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.options.Choice;
import io.memtrace.analyzer.cli.options.RecordingOptions;
import io.memtrace.analyzer.cli.options.StackOptions;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.options.Metric;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.options.Style;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "analyze",
    description = "Rebuilds the block tree from recordings, and reports who held what.",
    footer = {
      "",
      "Examples:",
      "  memtrace analyze app.jfr",
      "  memtrace analyze app.jfr -o report.html",
      "  memtrace analyze app.jfr -o peak.svg",
      "  memtrace analyze app.jfr --format folded --metric allocated --space device:0",
      "  memtrace analyze app.jfr --format json --blocks",
      "  memtrace analyze /var/jfr-repository --from -5m"
    })
final class AnalyzeCommand implements Callable<Integer> {
  @Option(
      names = "--format",
      paramLabel = "F",
      converter = Formats.class,
      description = "${COMPLETION-CANDIDATES}. The default follows the ending of -o, or is text.")
  private @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to this file. It is replaced only on success.")
  private @Nullable Path output;

  @Option(
      names = "--space",
      paramLabel = "S",
      description = "Show only this space. A flame graph shows the highest by default.")
  private @Nullable String space;

  @Option(
      names = "--metric",
      paramLabel = "M",
      converter = Metrics.class,
      description = "What weighs a flame graph: ${COMPLETION-CANDIDATES}.")
  private @Nullable Metric metric;

  @Option(names = "--blocks", description = "List every block in the JSON.")
  private boolean blocks;

  @Mixin private StackOptions stacks = new StackOptions();

  @Option(names = "--all", description = "Fold nothing in the text report.")
  private boolean all;

  @Option(names = "--strict", description = "Exit with status 4 if the report is not exact.")
  private boolean strict;

  @Mixin private RecordingOptions recordings = new RecordingOptions();

  private final Console console;

  AnalyzeCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Format chosen = Format.of(format, output);
    if (blocks && chosen == Format.TEXT) {
      console.tell("note: only --format json lists blocks");
    }
    if (chosen == Format.PPROF && output == null && console.outIsTerminal()) {
      throw new UsageException("a profile is not text. Write it to a file with -o memory.pb.gz");
    }
    Style style = output == null ? console.outStyle() : Style.PLAIN;
    Options options = new Options(space, metric, blocks, stacks.stacks(), all, style);
    boolean exact =
        recordings.open(console).with(stacks).write(chosen, options, output, console.out());
    return strict && !exact ? ExitStatus.INEXACT : ExitStatus.DONE;
  }

  static final class Formats extends Choice<Format> {
    Formats() {
      super(List.of(Format.values()));
    }
  }

  static final class Metrics extends Choice<Metric> {
    Metrics() {
      super(List.of(Metric.values()));
    }
  }
}
