package io.memtrace.analyzer.report.options;

/**
 * How text is laid out for the place where it goes.
 *
 * @param width the columns that a line may take
 */
public record Style(int width, boolean colour) {
  /** For a file or a pipe. */
  public static final Style PLAIN = new Style(100, false);

  /** The same, with room for every column of a table. */
  static final Style WIDE = new Style(160, false);

  public Style atMost(int columns) {
    return new Style(Math.min(width, columns), colour);
  }

  public String bold(String text) {
    return paint("1", text);
  }

  public String faint(String text) {
    return paint("2", text);
  }

  public String red(String text) {
    return paint("31", text);
  }

  public String green(String text) {
    return paint("32", text);
  }

  public String yellow(String text) {
    return paint("33", text);
  }

  private String paint(String code, String text) {
    return colour && !text.isEmpty() ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
