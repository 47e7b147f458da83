package io.memtrace.analyzer.jfr;

/** The chosen fields of many events, one row after another. Each is as wide as its type needs. */
public final class Rows {
  final long[] fields;
  private final int[] starts;
  private final byte[] tags;
  private int size;
  private int end;

  public Rows(int capacity) {
    fields = new long[capacity * Projection.WIDEST];
    starts = new int[capacity + 1];
    tags = new byte[capacity];
  }

  /** All the rows, for a caller to read and change in place. */
  public long[] fields() {
    return fields;
  }

  /** Where a row starts in {@link #fields}. */
  public int start(int row) {
    return starts[row];
  }

  /** The {@linkplain Projection#tag tag} of the projection that read a row. */
  public int tag(int row) {
    return tags[row];
  }

  public int size() {
    return size;
  }

  public int room() {
    return tags.length - size;
  }

  /** Drops all rows from this one on. */
  public void cutTo(int row) {
    size = row;
    end = starts[row];
  }

  /** Where the next row starts. */
  int end() {
    return end;
  }

  /** Accepts the fields that were written at the end as a row. */
  void add(byte tag, int width) {
    tags[size] = tag;
    end += width;
    starts[++size] = end;
  }
}
