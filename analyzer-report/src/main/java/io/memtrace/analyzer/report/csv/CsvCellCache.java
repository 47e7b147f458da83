package io.memtrace.analyzer.report.csv;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Remembers the cells of things that recur from row to row, in a bounded amount of memory. */
final class CsvCellCache<T> {
  private static final int MOST_CHARACTERS = 4 << 20;
  private static final int CHARGE_PER_ENTRY = 64;

  private final Function<T, String> text;
  private final Map<T, String> cells = new HashMap<>();
  private int characters;

  CsvCellCache(Function<T, String> text) {
    this.text = text;
  }

  String of(T thing) {
    String cell = cells.get(thing);
    if (cell == null) {
      if (characters > MOST_CHARACTERS) {
        cells.clear();
        characters = 0;
      }
      cell = CsvWriter.cell(text.apply(thing));
      cells.put(thing, cell);
      characters += cell.length() + CHARGE_PER_ENTRY;
    }
    return cell;
  }
}
