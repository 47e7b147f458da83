package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.budget.Budget;
import io.memtrace.analyzer.budget.Limit;
import io.memtrace.analyzer.budget.Verdict;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.console.OutputWriter;
import io.memtrace.analyzer.cli.options.BudgetFile;
import io.memtrace.analyzer.cli.options.RecordingOptions;
import io.memtrace.analyzer.cli.options.ReportRunner;
import io.memtrace.analyzer.report.text.VerdictText;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Fails if a recording exceeds a budget, or shows too little to tell.",
    footer = {
      "",
      "Examples:",
      "  memtrace check app.jfr --max peak=2GiB --max live=0",
      "  memtrace check app.jfr --path solve/step --space device:0 --max allocations=0",
      "  memtrace check app.jfr --path '**/upload' --max host_to_device.bytes=4MiB",
      "  memtrace check app.jfr --space all --max highest=2GiB",
      "  memtrace check app.jfr --budget budgets.json",
      "",
      "Exit status: 0 passed; 1 a limit was exceeded; 2 wrong usage, or a path or space",
      "that matches nothing; 3 nothing usable; 4 the recording shows too little."
    })
final class CheckCommand implements Callable<Integer> {
  @Option(
      names = "--path",
      paramLabel = "GLOB",
      description =
          "Test each path that matches, and not the whole process. Labels are joined with /; *"
              + " stays in one label and ** crosses them.")
  private @Nullable String path;

  @Option(
      names = "--space",
      paramLabel = "S",
      description =
          "Test this space, or all. The default is every space but the totals-only ones, such as native:malloc.")
  private @Nullable String space;

  @Option(
      names = "--max",
      paramLabel = "FIGURE=LIMIT",
      parameterConsumer = Limits.class,
      description = "A limit on a figure, a reading or a copy total. Give as many as you like.")
  private List<String> limits = new ArrayList<>();

  @Option(names = "--budget", paramLabel = "FILE", description = "Take the tests from a JSON file.")
  private @Nullable Path budgetFile;

  @Option(
      names = "--allow-partial",
      description = "Accept a recording that does not reach back to the program's start.")
  private boolean allowPartial;

  @Mixin private RecordingOptions recordings = new RecordingOptions();

  private final Console console;

  CheckCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    List<Budget> budgets = budgets();
    ReportRunner runner = recordings.open(console);
    Verdict verdict = Verdict.of(budgets, runner.figures(), allowPartial);
    OutputWriter.toStream(
        console.out(), out -> VerdictText.write(verdict, console.outStyle(), out));
    runner.tellCaveats(verdict.processes());
    if (verdict.sawTooLittle()) {
      return ExitStatus.INEXACT;
    }
    return verdict.exceeded() > 0 ? ExitStatus.OVER_BUDGET : ExitStatus.DONE;
  }

  private List<Budget> budgets() {
    if (budgetFile != null) {
      if (path != null || space != null || !limits.isEmpty()) {
        throw new UsageException("give --budget, or --max with --path and --space, but not both");
      }
      return BudgetFile.read(budgetFile);
    }
    if (limits.isEmpty()) {
      throw new UsageException("give a limit, such as --max peak=2GiB, or --budget FILE");
    }
    return List.of(new Budget(path, space, limits.stream().map(CheckCommand::limit).toList()));
  }

  private static Limit limit(String text) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2) {
      throw new UsageException("'" + text + "' is not FIGURE=LIMIT, as in --max peak=2GiB");
    }
    return Limit.of(parts[0], parts[1]);
  }

  /** Takes every limit that follows one --max, but leaves a recording that comes after them. */
  static final class Limits implements CommandLine.IParameterConsumer {
    private static final Pattern LIMIT = Pattern.compile("[A-Za-z][\\w.-]* *=[^/\\\\]*");
    private static final Pattern UNIT = Pattern.compile("(?i)[kmgtp]i?b?|b|bytes?");

    @Override
    @SuppressWarnings("JdkObsolete") // The stack is picocli's.
    public void consumeParameters(Stack<String> rest, ArgSpec option, CommandSpec command) {
      if (rest.isEmpty()) {
        throw new CommandLine.ParameterException(
            command.commandLine(), "--max needs a limit, such as peak=2GiB");
      }
      List<String> limits = option.getValue();
      do {
        String limit = rest.pop();
        // The shell splits an unquoted "peak=2 GiB".
        limits.add(comesNext(UNIT, rest) ? limit + rest.pop() : limit);
      } while (comesNext(LIMIT, rest));
    }

    private static boolean comesNext(Pattern pattern, List<String> rest) {
      String next = rest.isEmpty() ? "" : rest.get(rest.size() - 1);
      return pattern.matcher(next).matches() && !new File(next).exists();
    }
  }
}
