package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.report.Report;
import io.memtrace.analyzer.report.leaks.LeaksJson;
import io.memtrace.analyzer.report.leaks.LeaksText;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "leaks",
    description = "Lists what is still held, and tells steady growth from a cache or a pool.",
    footer = {
      "",
      "Examples:",
      "  memtrace leaks app.jfr",
      "  memtrace leaks app.jfr --stacks",
      "  memtrace leaks /var/jfr-repository --from -1h --format json"
    })
final class LeaksCommand implements Callable<Integer> {
  @Mixin private TextOrJsonOptions output = new TextOrJsonOptions();

  @Option(names = "--stacks", description = "List each allocating call stack on its own.")
  private boolean stacks;

  @Mixin private RecordingOptions recordings = new RecordingOptions();

  private final Console console;

  LeaksCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Report report = output.choose(new LeaksText(), new LeaksJson());
    output.write(report, console, recordings.open(console, stacks));
    return ExitStatus.DONE;
  }
}
