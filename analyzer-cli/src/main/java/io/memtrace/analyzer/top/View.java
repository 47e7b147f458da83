package io.memtrace.analyzer.top;

import io.memtrace.analyzer.attach.AgentStatus.Space;
import io.memtrace.analyzer.top.Board.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What the user has chosen to look at. One thread owns it. */
final class View {
  /** The orders of the table, each with the largest first. */
  @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
  enum Order {
    LIVE(row -> row.holder().live()),
    GROWTH(row -> row.growth().orElse(0)),
    RATE(row -> row.perSecond().orElse(0)),
    COUNT(row -> row.holder().count());

    private final ToLongFunction<Row> figure;

    Order(ToLongFunction<Row> figure) {
      this.figure = figure;
    }
  }

  private static final int PAGE = 10;

  Board board;
  Order order = Order.LIVE;
  boolean paused;

  /** Null for all spaces. */
  @Nullable String space;

  /** The holder whose stack is open, as last seen, and how far that is scrolled. */
  @Nullable Row opened;

  int scroll;

  /** The selection follows this holder as the rows move. With null it stays on the first row. */
  private @Nullable List<?> selected;

  View(Board board) {
    this.board = board;
  }

  void show(Board next) {
    if (paused) {
      return;
    }
    board = next;
    if (opened != null) {
      int index = indexOf(opened.holder().key(), next.rows());
      opened = index < 0 ? opened : next.rows().get(index);
    }
  }

  List<Row> rows() {
    return board.rows().stream()
        .filter(row -> space == null || space.equals(row.holder().space()))
        .sorted(Comparator.comparingLong(order.figure).reversed())
        .toList();
  }

  int selection() {
    return Math.max(0, indexOf(selected, rows()));
  }

  boolean isOpenedGone() {
    return opened != null && indexOf(opened.holder().key(), board.rows()) < 0;
  }

  /** Those that hold something, and the chosen one. */
  List<Space> spaces() {
    return board.reading().status().spaces().stream()
        .filter(each -> !each.holders().isEmpty() || each.name().equals(space))
        .toList();
  }

  void press(Key key) {
    switch (key) {
      case UP -> move(-1);
      case DOWN -> move(1);
      case PAGE_UP -> move(-PAGE);
      case PAGE_DOWN -> move(PAGE);
      case NEXT_SPACE -> turn(1);
      case PREVIOUS_SPACE -> turn(-1);
      case OPEN -> {
        opened = opened != null || rows().isEmpty() ? null : rows().get(selection());
        scroll = 0;
      }
      case BACK -> opened = null;
      case SORT -> {
        order = Order.values()[(order.ordinal() + 1) % Order.values().length];
        selected = null;
      }
      case PAUSE -> paused = !paused;
      case REPAINT, QUIT, OTHER -> {}
    }
  }

  private void move(int lines) {
    List<Row> rows = rows();
    if (opened != null) {
      scroll = within(scroll + lines, opened.holder().stack().frames().size());
    } else if (!rows.isEmpty()) {
      selected = rows.get(within(selection() + lines, rows.size())).holder().key();
    }
  }

  private void turn(int steps) {
    List<@Nullable String> names = new ArrayList<>();
    names.add(null);
    spaces().forEach(each -> names.add(each.name()));
    space = names.get(Math.floorMod(names.indexOf(space) + steps, names.size()));
    selected = null;
    opened = null;
  }

  private static int within(int index, int size) {
    return Math.max(0, Math.min(index, size - 1));
  }

  private static int indexOf(@Nullable List<?> key, List<Row> rows) {
    return rows.stream().<List<?>>map(row -> row.holder().key()).toList().indexOf(key);
  }
}
