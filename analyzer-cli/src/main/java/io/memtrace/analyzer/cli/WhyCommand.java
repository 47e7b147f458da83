package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.attach.Watch;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.options.Durations;
import io.memtrace.analyzer.cli.options.Liveness;
import io.memtrace.analyzer.cli.options.OutputOptions;
import io.memtrace.analyzer.cli.options.OwnCodeOption;
import io.memtrace.analyzer.cli.options.QueryOptions;
import io.memtrace.analyzer.cli.options.ReportRunner;
import io.memtrace.analyzer.cli.options.TextOrJsonOption;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.model.FrameOptions;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.recording.Recording;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.json.WhyJson;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.text.WhyText;
import io.memtrace.analyzer.why.Explanation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "why",
    description =
        "Tells what grew, who holds it and what to do, for any recording or any running JVM.",
    footer = {
      "",
      "Examples:",
      "  memtrace why app.jfr",
      "  memtrace why /var/jfr-repository --from -1h",
      "  memtrace why 4242 --duration 2m"
    })
final class WhyCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "RECORDING|PID",
      description =
          "A .jfr file, a JFR repository folder, a gzip or zip file, or - for a pipe. Or the process"
              + " id of a running JVM, into which nothing is loaded.")
  private List<Path> inputs = List.of();

  @Option(
      names = "--duration",
      paramLabel = "D",
      converter = Durations.class,
      description = "How long to watch a running JVM; 5s by default.")
  private @Nullable Duration duration;

  @Mixin private TextOrJsonOption format = new TextOrJsonOption();
  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin private OwnCodeOption own = new OwnCodeOption();
  @Mixin private QueryOptions selection = new QueryOptions();

  private final Console console;

  WhyCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    boolean json = format.get(output) == Format.JSON;
    FrameOptions frames = new FrameOptions(true, own.get());
    List<String> names = inputs.stream().map(Path::toString).toList();
    boolean live = names.size() == 1 && isPid(inputs.get(0));
    ReportRunner runner = live ? watch(Long.parseLong(names.get(0))) : open(names);
    List<Explanation> all =
        runner.runs().stream().map(run -> run.with(true, frames).why()).toList();
    List<Explanation> answers =
        all.stream()
            .filter(answer -> !answer.isEmpty())
            .map(answer -> live ? Liveness.ofWatched(answer) : Liveness.ofRecorded(answer))
            .toList();
    if (answers.isEmpty()) {
      throw nothingOnMemory(names, all.get(0));
    }
    if (answers.size() < all.size()) {
      console.tell(
          "note: %s of the input's %s parts say nothing of memory, and are left out"
              .formatted(all.size() - answers.size(), all.size()));
    }
    Options options = output.options(console, true);
    output.write(
        console,
        runner.inputs(),
        json ? out -> WhyJson.write(answers, out) : out -> WhyText.write(answers, options, out));
    return ExitStatus.DONE;
  }

  private static boolean isPid(Path input) {
    return input.toString().matches("[1-9][0-9]{0,9}") && !Files.exists(input);
  }

  private ReportRunner watch(long pid) {
    Progress progress = console.progress();
    Duration time = Objects.requireNonNullElse(duration, Duration.ofSeconds(5));
    List<AnalysisRun> runs =
        selection.select(new Watch(pid, time, console::tell).processes(progress), true, progress);
    return new ReportRunner(console, runs, List.of());
  }

  private ReportRunner open(List<String> names) {
    if (duration != null) {
      throw new UsageException(
          "--duration is for a running JVM. For a recording, use --from or --to");
    }
    Progress progress = console.progress();
    Recording recording = Recording.openAny(names, console.in(), progress);
    return new ReportRunner(
        console, selection.select(recording, true, progress), recording.files());
  }

  private static DataException nothingOnMemory(List<String> names, Explanation first) {
    return new DataException(
        String.join(", ", names)
            + ": no event on memory, neither memtrace's nor the JDK's. Record with"
            + " -XX:StartFlightRecording and its default settings, or with: memtrace run -- java ..."
            + (first.warnings().isEmpty() ? "" : " " + first.warnings().get(0).message()));
  }
}
