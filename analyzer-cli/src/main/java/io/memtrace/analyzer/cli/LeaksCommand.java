package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.options.OutputOptions;
import io.memtrace.analyzer.cli.options.RecordingOptions;
import io.memtrace.analyzer.cli.options.ReportRunner;
import io.memtrace.analyzer.cli.options.StackOptions;
import io.memtrace.analyzer.cli.options.TextOrJsonOption;
import io.memtrace.analyzer.leaks.Leaks;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.json.LeaksJson;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.text.LeaksText;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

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
  @Mixin private TextOrJsonOption format = new TextOrJsonOption();
  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin private StackOptions stacks = new StackOptions();
  @Mixin private RecordingOptions recordings = new RecordingOptions();

  private final Console console;

  LeaksCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Format chosen = format.get(output);
    ReportRunner runner = recordings.open(console).with(stacks);
    List<Leaks> all = runner.runs().stream().map(AnalysisRun::leaks).toList();
    Options options = output.options(console, stacks.stacks());
    output.write(
        console,
        runner.inputs(),
        chosen == Format.JSON
            ? out -> LeaksJson.write(all, out)
            : out -> LeaksText.write(all, options, out));
    if (!output.showsCaveats(chosen)) {
      runner.tellCaveats(all.stream().map(Leaks::process).toList());
    }
    return ExitStatus.DONE;
  }
}
