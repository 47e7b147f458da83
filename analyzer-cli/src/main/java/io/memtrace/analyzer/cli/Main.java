package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.console.OutputWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code memtrace} command. It turns every failure into one line and an exit status. */
@Command(
    name = "memtrace",
    description = "Tells which part of a JVM program holds its off-heap and GPU memory.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Examples:",
      "  java -XX:StartFlightRecording:filename=app.jfr -jar app.jar",
      "  memtrace why app.jfr",
      "  memtrace analyze app.jfr",
      "  memtrace analyze --help",
      "",
      "Exit status: 0 done; 1 a budget was exceeded; 2 wrong usage; 3 nothing usable",
      "in the input, or the output cannot be written; 4 inexact."
    })
public final class Main implements Callable<Integer> {
  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      order = 1000,
      description = "Show the stack trace of a failure.")
  private boolean debug;

  private final Console console;

  private Main(Console console) {
    this.console = console;
  }

  public static void main(String[] arguments) {
    // picocli would load classes for Groovy and for types that no option has.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.exit(run(Console.system(), arguments));
  }

  /** Runs one command, and returns its exit status. */
  public static int run(Console console, String... arguments) {
    Main main = new Main(console);
    CommandLine line = new CommandLine(main);
    addCommands(line, commands(console), arguments.length == 0 ? "" : arguments[0]);
    line.setOut(new PrintWriter(new OutputStreamWriter(console.out(), StandardCharsets.UTF_8)))
        .setErr(new PrintWriter(new OutputStreamWriter(console.err(), StandardCharsets.UTF_8)))
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((wrong, unused) -> main.refuse(wrong))
        .setExecutionExceptionHandler((failure, command, parsed) -> main.fail(failure));
    try {
      return line.execute(arguments);
    } catch (VirtualMachineError error) {
      return main.fail(error);
    } finally {
      line.getOut().flush();
    }
  }

  /** Reading a command's annotations takes time, so one that stands alone gets only its own. */
  private static void addCommands(CommandLine line, List<Object> commands, String named) {
    for (Object command : commands) {
      if (command.getClass().getAnnotation(Command.class).name().equals(named)
          && !(command instanceof CompletionCommand)) {
        line.addSubcommand(command);
        return;
      }
    }
    commands.forEach(line::addSubcommand);
  }

  private static List<Object> commands(Console console) {
    return List.of(
        new WhyCommand(console),
        new AnalyzeCommand(console),
        new LeaksCommand(console),
        new DiffCommand(console),
        new FleetCommand(console),
        new CheckCommand(console),
        new RunCommand(console),
        new AttachCommand(console),
        new TopCommand(console),
        new CompletionCommand(console));
  }

  @Override
  public Integer call() {
    throw new UsageException("name a command, such as: memtrace analyze FILE. See memtrace --help");
  }

  private int refuse(ParameterException wrong) {
    String advice = "See " + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help";
    if (wrong instanceof UnmatchedArgumentException unknown
        && !unknown.getSuggestions().isEmpty()) {
      advice = "Did you mean " + unknown.getSuggestions().get(0) + "? " + advice;
    }
    console.tell(String.valueOf(wrong.getMessage()).replaceFirst("\\.$", "") + ". " + advice);
    return ExitStatus.WRONG_USAGE;
  }

  private int fail(Throwable failure) {
    Throwable cause =
        failure instanceof CommandLine.ExecutionException ? failure.getCause() : failure;
    if (debug && cause != null) {
      cause.printStackTrace(console.err());
    }
    if (cause instanceof UsageException || cause instanceof InvalidPathException) {
      console.tell(String.valueOf(cause.getMessage()));
      return ExitStatus.WRONG_USAGE;
    }
    if (cause instanceof DataException) {
      console.tell(String.valueOf(cause.getMessage()));
    } else if (cause instanceof OutOfMemoryError) {
      console.tell("out of memory. Set MEMTRACE_OPTS=-Xmx2g or more, or give that flag to java");
    } else if (!(cause instanceof OutputWriter.ReaderLeft)) {
      console.tell(
          "internal error: " + cause + ". Run it with --debug, and report what that prints");
    }
    return ExitStatus.UNUSABLE;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"memtrace " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
