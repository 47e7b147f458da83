package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.report.Analyzer;
import io.memtrace.analyzer.report.Report;
import io.memtrace.analyzer.report.leaks.LeaksJson;
import io.memtrace.analyzer.report.leaks.LeaksText;
import io.memtrace.analyzer.trace.Progress;
import io.memtrace.analyzer.trace.Recording;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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
  @Parameters(
      arity = "1..*",
      paramLabel = "RECORDING",
      description = "A recording, in any form that analyze reads.")
  private List<String> recordings = List.of();

  @Mixin private Output output = new Output();

  @Option(names = "--stacks", description = "List each allocating call stack on its own.")
  private boolean stacks;

  @Mixin private Selection selection = new Selection();

  private final Console console;

  LeaksCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Report report = output.choose(new LeaksText(), new LeaksJson());
    Progress progress = console.progress();
    Recording recording = Recording.open(recordings, console.in(), progress);
    Analyzer analyzer = new Analyzer(selection.choose(recording), stacks, progress);
    output.write(report, console, new Delivery(console, analyzer, recording.files()));
    return ExitStatus.DONE;
  }
}
