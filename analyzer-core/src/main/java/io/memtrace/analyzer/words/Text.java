package io.memtrace.analyzer.words;

import io.memtrace.analyzer.model.ScopePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jline.utils.WCWidth;

/** Makes users' text safe to show, and measures it as a terminal does. */
public final class Text {
  private static final String ELLIPSIS = "…";

  private Text() {}

  /** Writes as escapes the characters that could steer a terminal, break a line or spoil XML. */
  public static String visible(String text) {
    if (text.codePoints().noneMatch(Text::isControl)) {
      return text;
    }
    StringBuilder safe = new StringBuilder();
    text.codePoints().forEach(c -> safe.append(isControl(c) ? escape(c) : Character.toString(c)));
    return safe.toString();
  }

  /** A label that is {@link #visible}, even if it is empty. */
  public static String label(String label) {
    return label.isBlank() ? '"' + visible(label) + '"' : visible(label);
  }

  /** A path's labels, joined with slashes. */
  public static String path(ScopePath path) {
    return String.join("/", path.labels().stream().map(Text::label).toList());
  }

  /** The name of a constant in JSON and on the command line. */
  public static String key(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Text for an element or an attribute of XML or HTML. */
  public static String markup(String text) {
    return visible(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  /** Whether a character must never reach the output as it is. */
  public static boolean isControl(int c) {
    boolean reorders = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    boolean noCharacter = (c >= 0xd800 && c <= 0xdfff) || c == 0xfffe || c == 0xffff;
    return Character.isISOControl(c) || c == 0x2028 || c == 0x2029 || reorders || noCharacter;
  }

  /** The columns that text takes. */
  public static int width(String text) {
    return text.codePoints().map(Text::width).sum();
  }

  /** Cuts text to a width, and shows that it did. */
  public static String cut(String text, int columns) {
    if (width(text) <= columns) {
      return text;
    }
    int end = 0;
    for (int used = 1; used + width(text.codePointAt(end)) <= columns; ) {
      used += width(text.codePointAt(end));
      end = text.offsetByCodePoints(end, 1);
    }
    return text.substring(0, end) + ELLIPSIS;
  }

  /** Like {@link #cut}, but keeps the end, which says most of a path or a method. */
  public static String cutStart(String text, int columns) {
    String backwards = new StringBuilder(text).reverse().toString();
    return new StringBuilder(cut(backwards, columns)).reverse().toString();
  }

  /** Breaks text into lines at spaces. A word that is too long gets a line of its own. */
  public static List<String> wrap(String text, int columns) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    for (String word : text.split(" ", -1)) {
      if (!line.isEmpty() && width(line.toString()) + 1 + width(word) > columns) {
        lines.add(line.toString());
        line.setLength(0);
      }
      line.append(line.isEmpty() ? "" : " ").append(word);
    }
    lines.add(line.toString());
    return lines;
  }

  private static int width(int c) {
    return Math.max(0, WCWidth.wcwidth(c));
  }

  private static String escape(int c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> String.format(Locale.ROOT, "\\u%04x", c);
    };
  }
}
