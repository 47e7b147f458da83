package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.report.Format;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} of a command that answers in text or in JSON. */
public final class TextOrJsonOption {
  private static final List<Format> FORMATS = List.of(Format.TEXT, Format.JSON);

  @Option(
      names = "--format",
      paramLabel = "F",
      converter = Formats.class,
      completionCandidates = Formats.class,
      description = "text or json. The default follows the ending of -o, or is text.")
  private @Nullable Format format;

  public Format get(OutputOptions output) {
    return output.format(format, FORMATS);
  }

  /** Reads the two formats. */
  public static final class Formats extends Choice<Format> {
    Formats() {
      super(FORMATS);
    }
  }
}
