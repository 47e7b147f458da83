package io.memtrace.analyzer.cli.console;

import io.memtrace.analyzer.process.Platform;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Asks the operating system what Java cannot tell: which streams are a terminal, and how wide. */
final class Terminal {
  private static final int USUAL_WIDTH = 80;

  private Terminal() {}

  static boolean isAttachedTo(int descriptor) {
    try {
      String target = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return target.startsWith("/dev/pts/") || target.startsWith("/dev/tty");
    } catch (IOException | UnsupportedOperationException noProc) {
      return hasConsole();
    }
  }

  /** A standard stream that takes UTF-8, which Windows' console would read by its code page. */
  @SuppressWarnings("SystemConsoleNull")
  static OutputStream open(FileDescriptor descriptor) {
    OutputStream stream = new FileOutputStream(descriptor);
    java.io.Console console = Platform.WINDOWS && hasConsole() ? System.console() : null;
    return console == null ? stream : new TranscodingStream(stream, console.charset());
  }

  /** Windows' own console prints escapes as text. Windows Terminal sets {@code WT_SESSION}. */
  static boolean takesEscapes(Map<String, String> environment, boolean windows) {
    String unnamed = windows && !environment.containsKey("WT_SESSION") ? "dumb" : "";
    return !environment.getOrDefault("TERM", unnamed).equals("dumb");
  }

  static int width() {
    try {
      Process stty =
          new ProcessBuilder("stty", "size")
              .redirectInput(new File("/dev/tty"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String size =
          new String(stty.getInputStream().readAllBytes(), StandardCharsets.US_ASCII).strip();
      return size.matches("[0-9]+ [1-9][0-9]{0,3}")
          ? Integer.parseInt(size.substring(size.indexOf(' ') + 1))
          : USUAL_WIDTH;
    } catch (IOException noStty) {
      return USUAL_WIDTH;
    }
  }

  /** JDK 22 to 24 have a console even in a pipe, and a new method to tell. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    java.io.Console console = System.console();
    try {
      return console != null
          && (Boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJdk22) {
      return true;
    }
  }
}
