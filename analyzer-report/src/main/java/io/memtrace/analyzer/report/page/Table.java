package io.memtrace.analyzer.report.page;

import io.memtrace.analyzer.words.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * An aligned table that fits the page. Columns with no data are left out. If it is still too wide,
 * the least needed columns go, with a note, and then the first column is cut.
 *
 * @param <R> what a row shows
 */
public final class Table<R> {
  private static final int GAP = 2;
  private static final int FIRST_COLUMN_KEEPS = 32;
  private static final int SITE_KEEPS = 44;
  private static final int NARROWEST_FIRST_COLUMN = 12;

  private record Column<R>(String heading, int need, Function<R, String> cell) {}

  private record Filled(String heading, int need, List<String> cells, int width) {}

  private final Column<R> first;
  private final List<Column<R>> others = new ArrayList<>();
  private boolean keepEnd;
  private int firstColumnKeeps = FIRST_COLUMN_KEEPS;

  /** The first column is aligned left. Its text must already be {@link Text#visible}. */
  public Table(String heading, Function<R, String> cell) {
    first = new Column<>(heading, Integer.MAX_VALUE, cell);
  }

  /** Cuts the first column at its start, as suits whole paths. */
  public Table<R> keepingEnd() {
    keepEnd = true;
    return this;
  }

  /** The same, unless the first column starts with a site. That gets more room, too. */
  public Table<R> keepingEndUnless(boolean startsWithSite) {
    keepEnd = !startsWithSite;
    firstColumnKeeps = startsWithSite ? SITE_KEEPS : FIRST_COLUMN_KEEPS;
    return this;
  }

  /** Adds a column that is aligned right. A cell with no data is "". The lowest need goes first. */
  public Table<R> column(String heading, int need, Function<R, String> cell) {
    others.add(new Column<>(heading, need, cell));
    return this;
  }

  public void print(List<R> rows, Page page) {
    Filled left = fill(first, rows);
    List<Filled> shown = new ArrayList<>();
    for (Column<R> column : others) {
      Filled filled = fill(column, rows);
      if (filled.cells.stream().anyMatch(cell -> !cell.isEmpty())) {
        shown.add(filled);
      }
    }
    int width = page.style().width();
    List<String> dropped = new ArrayList<>();
    while (shown.size() > 1 && Math.min(left.width, firstColumnKeeps) + widthOf(shown) > width) {
      List<Integer> needs = shown.stream().map(Filled::need).toList();
      dropped.add(shown.remove(needs.indexOf(Collections.min(needs))).heading);
    }
    int leftWidth = Math.min(left.width, Math.max(NARROWEST_FIRST_COLUMN, width - widthOf(shown)));
    page.line(page.style().faint(line(left, leftWidth, shown, -1)));
    for (int row = 0; row < rows.size(); row++) {
      page.line(line(left, leftWidth, shown, row));
    }
    if (!dropped.isEmpty()) {
      page.note("No room for: " + String.join(", ", dropped) + ".");
    }
  }

  /** Row -1 is the headings. */
  private String line(Filled left, int leftWidth, List<Filled> shown, int row) {
    String whole = row < 0 ? left.heading : left.cells.get(row);
    String text = keepEnd ? Text.cutStart(whole, leftWidth) : Text.cut(whole, leftWidth);
    StringBuilder line = new StringBuilder(text).append(" ".repeat(leftWidth - Text.width(text)));
    for (Filled column : shown) {
      String cell = row < 0 ? column.heading : column.cells.get(row);
      line.append(" ".repeat(GAP + column.width - Text.width(cell))).append(cell);
    }
    return line.toString().stripTrailing();
  }

  private Filled fill(Column<R> column, List<R> rows) {
    List<String> cells = rows.stream().map(column.cell).toList();
    int widest = cells.stream().mapToInt(Text::width).max().orElse(0);
    return new Filled(
        column.heading, column.need, cells, Math.max(widest, Text.width(column.heading)));
  }

  private static int widthOf(List<Filled> columns) {
    return columns.stream().mapToInt(column -> GAP + column.width).sum();
  }
}
