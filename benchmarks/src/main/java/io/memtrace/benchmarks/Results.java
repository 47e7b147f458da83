package io.memtrace.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The table: a row for each measurement, and a column for each JDK. */
final class Results {
  private record Row(String what, String against, String target) {}

  private final List<String> columns = new ArrayList<>();
  private final Map<Row, List<String>> cells = new LinkedHashMap<>();

  /** Three significant digits. */
  static String number(double value) {
    return new BigDecimal(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  void addColumn(String heading) {
    columns.add(heading);
  }

  /** Adds a cell to the latest column. {@code value} is what the target judges. */
  void add(String what, String against, Target target, double value, String text) {
    String cell = target.holds().test(value) ? text : text + " **missed**";
    cells
        .computeIfAbsent(new Row(what, against, target.text()), row -> new ArrayList<>())
        .add(cell);
    System.err.println("  " + what + ": " + cell);
  }

  /** Adds a figure that has no target. */
  void add(String what, String text) {
    add(what, "", Target.NONE, 0, text);
  }

  /** Adds the ratio of two measurements in one unit. */
  void addRatio(
      String what, String against, Target target, double top, double bottom, String unit) {
    String text =
        "%s× (%s / %s %s)".formatted(number(top / bottom), number(top), number(bottom), unit);
    add(what, against, target, top / bottom, text);
  }

  String markdown() {
    StringBuilder table = new StringBuilder("| What | Against | Target | ");
    table.append(String.join(" | ", columns)).append(" |\n|");
    table.append("---|".repeat(3 + columns.size())).append('\n');
    cells.forEach(
        (row, values) ->
            table.append(
                "| %s | %s | %s | %s |\n"
                    .formatted(row.what, row.against, row.target, String.join(" | ", values))));
    return table.toString();
  }
}
