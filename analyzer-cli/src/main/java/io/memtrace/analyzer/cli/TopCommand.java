package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.console.OutputWriter;
import io.memtrace.analyzer.cli.options.PidParameter;
import io.memtrace.analyzer.cli.options.TextOrJsonOption;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.top.Top;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "top",
    description = "Shows each second who holds what in a running JVM that has the agent.",
    footer = {
      "",
      "Keys: s sorts, Tab chooses a space, Enter opens a stack, p pauses, q quits.",
      "",
      "Examples:",
      "  memtrace top 4242",
      "  memtrace top 4242 --once --format json"
    })
final class TopCommand implements Callable<Integer> {
  @Mixin private PidParameter process = new PidParameter();

  @Option(
      names = "--once",
      description = "Print one table and exit, as it does anyway in a pipe and for JSON.")
  private boolean once;

  @Option(
      names = "--format",
      paramLabel = "F",
      converter = TextOrJsonOption.Formats.class,
      completionCandidates = TextOrJsonOption.Formats.class,
      description = "text, which is the default, or json.")
  private Format format = Format.TEXT;

  private final Console console;

  TopCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws InterruptedException {
    long pid = process.get();
    Top top = new Top(pid);
    Style style = console.outStyle();
    boolean watches = !once && format == Format.TEXT && console.outIsTerminal();
    Top.End end = watches ? top.watch(style.colour()) : Top.End.NO_TERMINAL;
    if (end == Top.End.QUIT) {
      return ExitStatus.DONE;
    }
    if (end == Top.End.PROCESS_ENDED || !top.advance()) {
      console.tell("process " + pid + " has ended, and this is its last reading");
    }
    OutputWriter.toStream(
        console.out(), format == Format.JSON ? top::writeJson : out -> top.writeText(style, out));
    return ExitStatus.DONE;
  }
}
