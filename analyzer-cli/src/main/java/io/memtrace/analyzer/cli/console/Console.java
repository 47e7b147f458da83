package io.memtrace.analyzer.cli.console;

import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.process.Platform;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.words.Text;
import java.io.FileDescriptor;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The command's standard streams and environment. Results go to {@code out}, messages to err. */
public record Console(
    InputStream in,
    OutputStream out,
    PrintStream err,
    Map<String, String> environment,
    boolean outIsTerminal,
    boolean errIsTerminal) {
  private static final int NARROWEST = 40;

  /** Not {@code System.out}, which hides write errors and follows the locale. */
  public static Console system() {
    return new Console(
        System.in,
        Terminal.open(FileDescriptor.out),
        new PrintStream(Terminal.open(FileDescriptor.err), true, StandardCharsets.UTF_8),
        System.getenv(),
        Terminal.isAttachedTo(1),
        Terminal.isAttachedTo(2));
  }

  /** Writes a message as one line, whatever file names and labels it contains. */
  public void tell(String message) {
    err.println("memtrace: " + Text.visible(message));
  }

  public Style outStyle() {
    return style(outIsTerminal);
  }

  public Style errStyle() {
    return style(errIsTerminal);
  }

  public Progress progress() {
    return errIsTerminal && !isDumb() ? new ProgressLine(err, System::nanoTime) : Progress.NONE;
  }

  private Style style(boolean terminal) {
    String columns = environment.getOrDefault("COLUMNS", "");
    int width =
        columns.matches("[0-9]{1,4}")
            ? Integer.parseInt(columns)
            : terminal ? Terminal.width() : Style.PLAIN.width();
    boolean colour = terminal && environment.getOrDefault("NO_COLOR", "").isEmpty() && !isDumb();
    return new Style(Math.max(NARROWEST, width), colour);
  }

  private boolean isDumb() {
    return !Terminal.takesEscapes(environment, Platform.WINDOWS);
  }
}
