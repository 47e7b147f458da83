package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.console.OutputWriter;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.result.ProcessFigures;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that answers in text or in JSON. */
public final class TextOrJsonOptions {
  @Option(
      names = "--format",
      paramLabel = "F",
      converter = Formats.class,
      completionCandidates = Names.class,
      description = "text or json. The default follows the ending of -o, or is text.")
  private @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to this file. It is replaced only on success.")
  private @Nullable Path file;

  @Option(names = "--all", description = "Leave nothing out of the text.")
  private boolean all;

  /** Whether the user wants JSON. It fails for any format but that and text. */
  public boolean wantsJson() {
    Format chosen = ReportRunner.format(format, file);
    if (chosen != Format.TEXT && chosen != Format.JSON) {
      throw new UsageException(
          "this command writes text or json, not " + chosen + ". Choose another -o, or --format");
    }
    return chosen == Format.JSON;
  }

  public Options options(Console console, boolean stacks) {
    return new Options(
        null, null, false, stacks, all, file == null ? console.outStyle() : Style.PLAIN);
  }

  public void write(
      ReportRunner runner, List<ProcessFigures> processes, OutputWriter.Content content) {
    runner.write(file, runner.console().out(), content);
    if (file != null || wantsJson()) {
      runner.tellCaveats(processes);
    }
  }

  /** Reads the two formats. */
  public static final class Formats extends Choice<Format> {
    Formats() {
      super(List.of(Format.TEXT, Format.JSON));
    }
  }

  /** Lists them for a shell. */
  public static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return List.of("text", "json").iterator();
    }
  }
}
