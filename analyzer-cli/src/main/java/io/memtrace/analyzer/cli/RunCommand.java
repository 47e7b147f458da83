package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.options.AgentOptions;
import io.memtrace.analyzer.cli.options.LiveOutputs;
import io.memtrace.analyzer.process.Scratch;
import io.memtrace.analyzer.run.JfrRepository;
import io.memtrace.analyzer.run.Program;
import io.memtrace.analyzer.run.RecordedJvm;
import io.memtrace.analyzer.run.RunFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description =
        "Runs a program with the agent, and reports who held its off-heap and GPU memory.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    footer = {
      "",
      "The report goes to standard error, and the exit status is the program's.",
      "",
      "Examples:",
      "  memtrace run -- java -jar app.jar",
      "  memtrace run -o peak.svg -- ./start.sh",
      "  memtrace run --scope 'com.acme.*Loader::load*' --recording app.jfr -- java App"
    })
final class RunCommand implements Callable<Integer> {
  @Mixin private AgentOptions agentOptions = new AgentOptions();

  @Mixin private LiveOutputs outputs = new LiveOutputs();

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      parameterConsumer = TheRest.class,
      description = "java with its arguments, or anything that starts it.")
  private List<String> command = List.of();

  private final Console console;

  /** Whether the recording has a file outside the temporary folder. */
  private boolean saved;

  RunCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    List<String> options = agentOptions.get();
    outputs.check();
    try (RunFolder folder = new RunFolder()) {
      Program.Ending ending = Program.run(command, folder.agentFlag(options));
      if (ending.signalled()) {
        folder.awaitJvms();
      }
      try {
        report(folder);
      } catch (RuntimeException | OutOfMemoryError failure) {
        // The status stays the program's, and its run is not lost.
        console.tell(
            failure instanceof DataException || failure instanceof UsageException
                ? "" + failure.getMessage()
                : "cannot report: " + failure);
        if (!saved) {
          folder.keep();
          console.tell("what was recorded is kept in " + folder.recordings());
        }
      }
      return ending.status();
    }
  }

  private void report(RunFolder folder) {
    List<RecordedJvm> jvms = folder.jvms();
    if (jvms.isEmpty()) {
      console.tell(
          "no JVM left a recording. The command must start Java 17 or later, and pass on JAVA_TOOL_OPTIONS");
    }
    List<Path> pieces = new ArrayList<>();
    List<JfrRepository> abandoned = new ArrayList<>();
    for (RecordedJvm jvm : jvms) {
      boolean running = jvm.isRunning();
      pieces.addAll(jvm.pieces());
      if (jvm.ranShortOfDisk()) {
        console.tell(
            "process "
                + jvm.pid()
                + " ran short of temporary disk space, so its recording is not whole. Make room, or"
                + " give both memtrace and the program -Djava.io.tmpdir=FOLDER on a larger disk");
      }
      if (running) {
        folder.keep();
        console.tell(
            "process "
                + jvm.pid()
                + " is still running, and recording. When it exits, it writes "
                + jvm.file());
      } else if (!jvm.wroteItsFile()) {
        console.tell("process " + jvm.pid() + " " + howItEnded(jvm));
        jvm.repository().ifPresent(abandoned::add);
      }
    }
    List<Path> files;
    try {
      files = pieces.isEmpty() ? pieces : keep(pieces, !abandoned.isEmpty());
    } finally {
      for (JfrRepository repository : abandoned) {
        if (!((saved || pieces.isEmpty()) && repository.temporary() && repository.delete())) {
          console.tell("JFR's repository is left in " + repository.folder());
        }
      }
    }
    if (!files.isEmpty()) {
      outputs.report(console, files, true, console.err(), console.errStyle());
    }
  }

  private static String howItEnded(RecordedJvm jvm) {
    JfrRepository repository = jvm.repository().orElse(null);
    if (repository != null && repository.isOnAFullDisk()) {
      return "ended abruptly, and the disk of "
          + repository.folder().getParent()
          + " is full: JFR ends a JVM whose recording it cannot write. Make room, or give java"
          + " -XX:FlightRecorderOptions:repository=FOLDER on another disk";
    }
    if (repository == null || jvm.pieces().isEmpty()) {
      return "was killed or halted before JFR first wrote to disk, which takes about a second,"
          + " so it left nothing to report. Let it exit normally, or run for longer";
    }
    return repository.isFinished()
        ? "crashed, or was killed as it exited, after JFR had finished its recording"
        : "was killed or halted, so its last second or so is missing";
  }

  /** A run that ended badly may not come again, so its recording is kept unasked if it fits. */
  private List<Path> keep(List<Path> pieces, boolean endedBadly) {
    Path file = outputs.recording();
    if (file == null && endedBadly && Scratch.hasRoomFor(pieces)) {
      Scratch place = new Scratch("memtrace-killed-");
      place.keep();
      file = place.path().resolve("recording.jfr");
    }
    if (file == null) {
      return pieces;
    }
    LiveOutputs.join(pieces, file);
    saved = file.toFile().isFile();
    if (endedBadly) {
      console.tell("the recording is kept in " + file);
    }
    return saved ? List.of(file) : pieces;
  }

  /** Whatever follows the command's first word is the command's, also with no {@code --}. */
  static final class TheRest implements CommandLine.IParameterConsumer {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's signature.
    public void consumeParameters(Stack<String> words, ArgSpec parameter, CommandSpec spec) {
      List<String> command = new ArrayList<>();
      while (!words.isEmpty()) {
        command.add(words.pop());
      }
      parameter.setValue(command);
    }
  }
}
