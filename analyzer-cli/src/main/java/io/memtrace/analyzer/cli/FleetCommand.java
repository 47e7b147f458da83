package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.console.OutputWriter;
import io.memtrace.analyzer.cli.options.Choice;
import io.memtrace.analyzer.cli.options.FleetFiles;
import io.memtrace.analyzer.cli.options.OutputOptions;
import io.memtrace.analyzer.cli.options.OwnCodeOption;
import io.memtrace.analyzer.fleet.Fleet;
import io.memtrace.analyzer.fleet.LocalFleet;
import io.memtrace.analyzer.fleet.Summaries;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.html.FleetHtml;
import io.memtrace.analyzer.report.json.FleetJson;
import io.memtrace.analyzer.report.text.FleetText;
import io.memtrace.analyzer.words.Units;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fleet",
    description =
        "Tells what holds memory in many replicas, which of them is the odd one, and why.",
    footer = {
      "",
      "Examples:",
      "  memtrace fleet recordings/",
      "  memtrace fleet pod-*.jfr.gz -o fleet.html"
    })
final class FleetCommand implements Callable<Integer> {
  private static final List<Format> FORMATS = List.of(Format.TEXT, Format.JSON, Format.HTML);

  @Parameters(
      arity = "1..*",
      paramLabel = "RECORDING",
      description =
          "A .jfr file, a folder of recordings or JFR repositories, a gzip or zip file, or - for a pipe.")
  private List<Path> inputs = List.of();

  @Option(
      names = "--format",
      paramLabel = "F",
      converter = Formats.class,
      completionCandidates = Formats.class,
      description = "text, json or html. The default follows the ending of -o, or is text.")
  private @Nullable Format format;

  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin private OwnCodeOption own = new OwnCodeOption();

  private final Console console;

  FleetCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Format chosen = output.format(format, FORMATS);
    OwnCode ownCode = own.get();
    try (FleetFiles files = new FleetFiles(inputs, console.in(), output.file())) {
      Summaries read = LocalFleet.summarize(files.byName(), ownCode, console.progress());
      Fleet fleet = Fleet.of(Summaries.merge(List.of(read, files.unlisted())));
      output.write(console, List.copyOf(files.byName().values()), content(fleet, chosen));
      if (!fleet.skipped().isEmpty() && !output.showsCaveats(chosen)) {
        String count = Units.count(fleet.skipped().size(), "file");
        console.tell("note: " + count + " skipped. The report says which, and why");
      }
    }
    return ExitStatus.DONE;
  }

  private OutputWriter.Content content(Fleet fleet, Format chosen) {
    return switch (chosen) {
      case JSON -> out -> FleetJson.write(fleet, out);
      case HTML -> out -> FleetHtml.write(fleet, out);
      default -> out -> FleetText.write(fleet, output.style(console), output.all(), out);
    };
  }

  static final class Formats extends Choice<Format> {
    Formats() {
      super(FORMATS);
    }
  }
}
