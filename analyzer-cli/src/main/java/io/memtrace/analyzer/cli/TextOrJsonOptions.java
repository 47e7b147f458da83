package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.Options;
import io.memtrace.analyzer.report.Report;
import io.memtrace.analyzer.report.Style;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that answers in text or in JSON. */
final class TextOrJsonOptions {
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

  /** Returns the report that the user wants. */
  Report choose(Report text, Report json) {
    Format chosen = ReportRunner.format(format, file);
    if (chosen != Format.TEXT && chosen != Format.JSON) {
      throw new UsageException(
          "this command writes text or json, not " + chosen + ". Choose another -o, or --format");
    }
    return chosen == Format.JSON ? json : text;
  }

  void write(Report report, Console console, ReportRunner runner) {
    Style style = file == null ? console.outStyle() : Style.PLAIN;
    runner.write(report, new Options(null, null, false, all, style), file, console.out());
  }

  static final class Formats extends Choice<Format> {
    Formats() {
      super(List.of(Format.TEXT, Format.JSON));
    }
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return List.of("text", "json").iterator();
    }
  }
}
