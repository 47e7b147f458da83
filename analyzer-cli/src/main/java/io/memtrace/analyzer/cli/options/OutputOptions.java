package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.cli.console.Console;
import io.memtrace.analyzer.cli.console.OutputWriter;
import io.memtrace.analyzer.report.Format;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.options.Style;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where an answer goes, and whether its text is whole. */
public final class OutputOptions {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to this file. It is replaced only on success.")
  private @Nullable Path file;

  @Option(names = "--all", description = "Leave nothing out of the text.")
  private boolean all;

  public @Nullable Path file() {
    return file;
  }

  public boolean all() {
    return all;
  }

  /** Fails if the file's name implies a format that the command does not offer. */
  public Format format(@Nullable Format asked, List<Format> offered) {
    Format chosen = Format.of(asked, file);
    if (!offered.contains(chosen)) {
      String names = offered.stream().map(Format::toString).collect(Collectors.joining(", "));
      throw new UsageException(
          "this command writes %s, not %s. Choose another -o, or --format"
              .formatted(names.replaceFirst(", ([^,]+)$", " or $1"), chosen));
    }
    return chosen;
  }

  public Style style(Console console) {
    return file == null ? console.outStyle() : Style.PLAIN;
  }

  public Options options(Console console, boolean stacks) {
    return new Options(null, null, false, stacks, all, style(console));
  }

  /** Whether the user sees the warnings in the answer. If not, the command prints them too. */
  public boolean showsCaveats(Format format) {
    return file == null && format == Format.TEXT;
  }

  /** It overwrites none of the {@code inputs}. */
  public void write(Console console, List<Path> inputs, OutputWriter.Content content) {
    OutputWriter.toFileOrStream(file, inputs, console.out(), content);
  }
}
