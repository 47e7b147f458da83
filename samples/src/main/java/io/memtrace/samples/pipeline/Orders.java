package io.memtrace.samples.pipeline;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.samples.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A table of orders, as three columns of longs that double in size as they fill. */
final class Orders implements AutoCloseable {
  static final int ID = 0;
  static final int CUSTOMER = 1;
  static final int CENTS = 2;
  static final int COLUMNS = 3;

  private final Buffer[] columns = new Buffer[COLUMNS];
  private int capacity = 1024;
  private int count;

  private Orders() {
    Arrays.setAll(columns, column -> new Buffer(capacity * Long.BYTES));
  }

  static Orders parse(ByteBuffer text) {
    try (Scope parse = Memtrace.scope("parse")) {
      Orders orders = new Orders();
      while (text.hasRemaining()) {
        if (orders.count == orders.capacity) {
          orders.grow();
        }
        for (int column = 0; column < COLUMNS; column++) {
          orders.set(column, orders.count, number(text));
        }
        orders.count++;
      }
      return orders;
    }
  }

  int count() {
    return count;
  }

  long get(int column, int row) {
    return columns[column].bytes().getLong(row * Long.BYTES);
  }

  void set(int column, int row, long value) {
    columns[column].bytes().putLong(row * Long.BYTES, value);
  }

  void truncate(int rows) {
    count = rows;
  }

  @Override
  public void close() {
    for (Buffer column : columns) {
      column.close();
    }
  }

  private void grow() {
    try (Scope grow = Memtrace.scope("grow columns")) {
      capacity *= 2;
      for (int column = 0; column < COLUMNS; column++) {
        try (Buffer full = columns[column]) {
          columns[column] = new Buffer(capacity * Long.BYTES);
          columns[column].copyFrom(full, count * Long.BYTES);
        }
      }
    }
  }

  /** Reads digits, and the separator after them. */
  private static long number(ByteBuffer text) {
    long value = 0;
    for (byte next = text.get(); next >= '0'; next = text.get()) {
      value = 10 * value + next - '0';
    }
    return value;
  }
}
