package io.memtrace.analyzer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.console.OutputWriter;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Prints a script that completes commands and options in bash and zsh.",
    footer = {"", "Example, for ~/.bashrc or ~/.zshrc:", "  source <(memtrace completion)"})
final class CompletionCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  private final Console console;

  CompletionCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    CommandSpec root = Objects.requireNonNull(spec).root();
    String script = AutoComplete.bash(root.name(), root.commandLine());
    OutputWriter.toStream(console.out(), out -> out.write(script.getBytes(UTF_8)));
    return ExitStatus.DONE;
  }
}
