package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.console.OutputWriter;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.recording.Recording;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.report.text.WhyText;
import io.memtrace.analyzer.why.Explanation;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code run} and {@code attach} put the recording that they take, and its report. */
public final class LiveOutputs {
  @Option(
      names = "--recording",
      paramLabel = "FILE",
      description = "Keep the recording in this file, for the other commands.")
  private @Nullable Path recording;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "REPORT",
      description = "Write the report to this file, in the format that its ending implies.")
  private @Nullable Path output;

  @Option(names = "--all", description = "Fold nothing in the text report.")
  private boolean all;

  /** Finds now what would otherwise fail only after the program has run. */
  public void check() {
    if (recording != null && output != null && plain(recording).equals(plain(output))) {
      throw new UsageException(
          "--recording and -o both name " + output + ". Give each a file of its own");
    }
    Stream.of(recording, output).filter(Objects::nonNull).forEach(LiveOutputs::checkWritable);
  }

  public @Nullable Path recording() {
    return recording;
  }

  /** A JFR file is a row of chunks, so several in a row are one. */
  public static void join(List<Path> pieces, Path file) {
    OutputWriter.toFile(
        file,
        List.of(),
        out -> {
          for (Path piece : pieces) {
            Files.copy(piece, out);
          }
        });
  }

  /**
   * Writes the report to {@code -o}, or else to the stream in its style. Text opens with the
   * answer.
   */
  public void report(
      Console console, List<Path> files, boolean stacks, OutputStream stream, Style style) {
    Progress progress = console.progress();
    Recording opened =
        Recording.open(
            files.stream().map(file -> file.toAbsolutePath().toString()).toList(),
            console.in(),
            progress);
    List<AnalysisRun> runs = new QueryOptions().select(opened, stacks, progress);
    List<Path> inputs = Stream.concat(files.stream(), Stream.ofNullable(recording)).toList();
    Style chosen = output == null ? style : Style.PLAIN;
    Options options =
        new Options(null, null, false, stacks, all, all ? chosen : chosen.atMost(WhyText.WIDEST));
    Format format = Format.of(null, output);
    List<Explanation> answers =
        format == Format.TEXT
            ? runs.stream().map(AnalysisRun::why).map(Liveness::ofWatched).toList()
            : List.of();
    new ReportRunner(console, runs, inputs)
        .write(out -> WhyText.lead(answers, options, out), format, options, output, stream);
  }

  private static Path plain(Path file) {
    return file.toAbsolutePath().normalize();
  }

  private static void checkWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new DataException("cannot write " + file + ": it is a folder. Name a file in it");
    }
    boolean device = Files.exists(file) && !Files.isRegularFile(file);
    if (!device && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
      throw new DataException(
          "cannot write " + file + ": " + folder + " is not a folder that you can write to");
    }
  }
}
