package io.memtrace.analyzer.model;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of a stack frame: {@code package.Class.method:LINE}, without the line if that is
 * not known. A frame in brackets, such as {@code (truncated)}, is a mark. A native frame is {@code
 * symbol [library]}.
 */
public final class Frames {
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "io\\.memtrace\\.([^.]+\\.[^.]+|(internal|agent|cuda)\\..+)"
              + "|.*\\$\\$Lambda([$./].*)"
              + "|java\\.lang\\.invoke\\.(LambdaForm\\$|\\w+\\$Holder\\.).*");

  private static final String NO_LIBRARY = "native";

  private Frames() {}

  public static String of(String method, long line) {
    return line > 0 ? method + ":" + line : method;
  }

  public static String ofNative(String symbol, @Nullable String library) {
    return symbol + " [" + (library == null || library.isEmpty() ? NO_LIBRARY : library) + "]";
  }

  public static boolean isNative(String frame) {
    return frame.endsWith("]") && frame.contains(" [");
  }

  /** Null unless it is a native frame whose library is known. */
  public static @Nullable String library(String frame) {
    return isNative(frame) && !frame.endsWith(" [" + NO_LIBRARY + "]")
        ? frame.substring(frame.lastIndexOf(" [") + 2, frame.length() - 1)
        : null;
  }

  /** The frame without its line. */
  public static String method(String frame) {
    return frame.substring(0, endOfMethod(frame));
  }

  /** The line, or 0. */
  public static int line(String frame) {
    int end = endOfMethod(frame);
    return end == frame.length() ? 0 : Integer.parseInt(frame.substring(end + 1));
  }

  /** The frame without its package, as in {@code Exporter.handle:41}. */
  public static String brief(String frame) {
    int beforeMethod = frame.lastIndexOf('.');
    return isMark(frame) || isNative(frame)
        ? frame
        : frame.substring(frame.lastIndexOf('.', beforeMethod - 1) + 1);
  }

  public static boolean isMark(String frame) {
    return frame.startsWith("(") && frame.endsWith(")");
  }

  /** Whether it is memtrace's own, or one that the JVM generated to make a call. */
  public static boolean isLeftOut(String frame) {
    return LEFT_OUT.matcher(frame).matches();
  }

  private static int endOfMethod(String frame) {
    int colon = frame.lastIndexOf(':');
    int digits = frame.length() - colon - 1;
    boolean hasLine = colon > 0 && digits > 0 && digits < 10;
    for (int i = colon + 1; hasLine && i < frame.length(); i++) {
      hasLine = frame.charAt(i) >= '0' && frame.charAt(i) <= '9';
    }
    return hasLine ? colon : frame.length();
  }
}
