package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.attach.AgentLoader;
import io.memtrace.analyzer.attach.ShortRecording;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.options.AgentOptions;
import io.memtrace.analyzer.cli.options.Durations;
import io.memtrace.analyzer.cli.options.LiveOutputs;
import io.memtrace.analyzer.cli.options.PidParameter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "attach",
    description = "Reports who holds what in a running JVM, and can load the agent into it first.",
    footer = {
      "",
      "Examples:",
      "  memtrace attach 4242",
      "  memtrace attach 4242 --load --scope 'com.acme.*Handler::handle*'",
      "  memtrace attach 4242 --duration 1m --recording now.jfr",
      "  memtrace attach 4242 --full -o now.svg"
    })
final class AttachCommand implements Callable<Integer> {
  @Mixin private PidParameter process = new PidParameter();

  @Option(
      names = "--duration",
      paramLabel = "D",
      converter = Durations.class,
      description = "How long to record; 5s by default. Ctrl-C cuts it short.")
  private Duration duration = Duration.ofSeconds(5);

  @Option(
      names = "--full",
      description =
          "Record every call, with allocation stacks. The JVM's other recordings get them too.")
  private boolean full;

  @Option(
      names = "--load",
      description =
          "Load the agent first. It counts what is allocated from then on, and stays until the JVM exits.")
  private boolean load;

  @Mixin private AgentOptions agentOptions = new AgentOptions();

  @Mixin private LiveOutputs outputs = new LiveOutputs();

  private final Console console;

  AttachCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    long pid = process.get();
    List<String> options = agentOptions.get();
    if (!load && !options.isEmpty()) {
      throw new UsageException("--scope and --agent are for the agent, so they need --load");
    }
    outputs.check();
    if (load) {
      new AgentLoader(pid, console::tell).load(options);
    }
    try (ShortRecording recording = new ShortRecording(pid, console::tell)) {
      List<Path> taken = List.of(recording.take(duration, full));
      Path kept = outputs.recording();
      if (kept != null) {
        LiveOutputs.join(taken, kept);
      }
      outputs.report(console, taken, full, console.out(), console.outStyle());
    }
    return ExitStatus.DONE;
  }
}
