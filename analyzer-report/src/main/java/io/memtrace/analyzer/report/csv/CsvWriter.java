package io.memtrace.analyzer.report.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes rows of comma-separated cells, and keeps users' text from becoming a formula. */
final class CsvWriter {
  /** A spreadsheet that is set to semicolons starts a cell after one, quoted or not. */
  private static final Pattern FORMULA = Pattern.compile("(^|[;\\n])(?=[\\h\"]*[=+\\-@＝＋－＠])");

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"\\n]");

  private final OutputStream out;
  private final StringBuilder row = new StringBuilder();

  CsvWriter(OutputStream out) {
    this.out = out;
  }

  /** Users' text as a cell. A line break stays one; other control characters become escapes. */
  static String cell(String text) {
    String visible =
        Stream.of(text.split("\n", -1)).map(Text::visible).collect(Collectors.joining("\n"));
    String inert = FORMULA.matcher(visible).replaceAll("$1'");
    return NEEDS_QUOTES.matcher(inert).find() ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
  }

  /** Adds text that is ours, or that has been through {@link #cell}. */
  CsvWriter add(String cell) {
    row.append(cell).append(',');
    return this;
  }

  CsvWriter add(long number) {
    row.append(number).append(',');
    return this;
  }

  void endRow() {
    row.setCharAt(row.length() - 1, '\n');
    try {
      out.write(row.toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    row.setLength(0);
  }
}
