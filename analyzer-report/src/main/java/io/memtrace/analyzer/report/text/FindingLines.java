package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.words.Text;
import java.util.List;

/** Lays a finding out: its amount in the margin, and its sentences beside and below that. */
final class FindingLines {
  private static final int AMOUNT_COLUMNS = 10;
  static final String INDENT = " ".repeat(AMOUNT_COLUMNS + 2);

  private FindingLines() {}

  static void amount(String amount, boolean alarming, String text, Page page) {
    String margin = " ".repeat(Math.max(0, AMOUNT_COLUMNS - Text.width(amount)));
    String start = margin + (alarming ? page.style().red(amount) : amount) + "  ";
    for (String line : lines(text, page)) {
      page.line(start + line);
      start = INDENT;
    }
  }

  static void indented(String text, Page page) {
    lines(text, page).forEach(line -> page.line(INDENT + line));
  }

  private static List<String> lines(String text, Page page) {
    int width = page.style().width() - INDENT.length();
    return Text.wrap(Text.visible(text), width).stream()
        .map(line -> Text.cutStart(line, width))
        .toList();
  }
}
