package io.memtrace.analyzer.jfr;

import java.util.Objects;

/**
 * Reads events at known offsets into rows. Most of an analysis is spent here, so the usual event is
 * read in one small loop, which the JIT compiles soon and once. It belongs to one thread.
 */
public final class RowReader {
  /** Enough to jump to and fro among many threads' events without copying them again. */
  private static final int PAGES = 128;

  private final Projections projections;
  private final Pages pages;
  private final Cursor cursor;

  public RowReader(Chunk chunk, Projections projections) {
    this.projections = projections;
    this.pages = chunk.pages(PAGES);
    this.cursor = chunk.cursor();
  }

  /**
   * Adds a row for each offset, all of which have a projection. If one cannot be read, the rows
   * before it stay.
   */
  public void read(int[] offsets, int from, int count, Rows rows) {
    int end = from + count;
    for (int next = from; next < end; ) {
      next = readUsual(offsets, next, end, rows);
      if (next < end) {
        readAny(offsets[next++], rows);
      }
    }
  }

  /** Returns the index of the first offset that it did not read. */
  private int readUsual(int[] offsets, int from, int end, Rows rows) {
    int next = from;
    while (next != end && readUsual(offsets[next], rows)) {
      next++;
    }
    return next;
  }

  private boolean readUsual(int offset, Rows rows) {
    byte[] page = pages.at(offset & -Pages.SIZE);
    int record = offset & (Pages.SIZE - 1);
    Projection projection = projections.ofUsual(page, record);
    if (projection == null) {
      return false;
    }
    int at =
        Pages.readLongs(page, record + projection.head, rows.fields, rows.end(), projection.width);
    int left = record + page[record] - at;
    if (projection.endsInText ? !isText(page, at, left) : left != 0) {
      return false;
    }
    rows.add(projection.tag, projection.width);
    return true;
  }

  /** Whether these bytes look like one string: a pooled one, or one with a byte a character. */
  private static boolean isText(byte[] page, int at, int length) {
    return length > 1
        && (page[at] == 2
            ? length <= 10 && page[at + length - 1] >= 0
            : page[at] == 4 && page[at + 1] == length - 2);
  }

  private void readAny(int offset, Rows rows) {
    Projection projection = Objects.requireNonNull(projections.get(cursor.enterRecord(offset)));
    projection.read(cursor, rows.fields, rows.end());
    rows.add(projection.tag, projection.width);
  }
}
