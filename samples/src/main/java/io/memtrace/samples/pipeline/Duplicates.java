package io.memtrace.samples.pipeline;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.samples.Buffer;
import java.nio.ByteBuffer;

/** Drops the repeated orders, with a hash table that holds a copy of every distinct row. */
final class Duplicates {
  private static final int SLOT = Orders.COLUMNS * Long.BYTES;

  private Duplicates() {}

  static void dropFrom(Orders orders) {
    try (Scope deduplicate = Memtrace.scope("deduplicate");
        Buffer repeated = new Buffer(orders.count())) {
      mark(orders, repeated.bytes());
      compact(orders, repeated.bytes());
    }
  }

  private static void mark(Orders orders, ByteBuffer repeated) {
    int slots = Integer.highestOneBit(Math.max(1, orders.count())) * 4;
    try (Scope hash = Memtrace.scope("hash table");
        Buffer table = new Buffer(Math.multiplyExact(slots, SLOT))) {
      for (int row = 0; row < orders.count(); row++) {
        int slot = Long.hashCode(orders.get(Orders.ID, row) * 0x9E3779B97F4A7C15L) & (slots - 1);
        while (table.bytes().getLong(slot * SLOT) != 0 && !holds(table, slot, orders, row)) {
          slot = (slot + 1) & (slots - 1);
        }
        repeated.put(row, (byte) (table.bytes().getLong(slot * SLOT) == 0 ? 0 : 1));
        for (int column = 0; column < Orders.COLUMNS; column++) {
          table.bytes().putLong(slot * SLOT + column * Long.BYTES, orders.get(column, row));
        }
      }
    }
  }

  private static boolean holds(Buffer table, int slot, Orders orders, int row) {
    for (int column = 0; column < Orders.COLUMNS; column++) {
      if (table.bytes().getLong(slot * SLOT + column * Long.BYTES) != orders.get(column, row)) {
        return false;
      }
    }
    return true;
  }

  private static void compact(Orders orders, ByteBuffer repeated) {
    try (Scope compact = Memtrace.scope("compact")) {
      int kept = 0;
      for (int row = 0; row < orders.count(); row++) {
        if (repeated.get(row) == 0) {
          for (int column = 0; column < Orders.COLUMNS; column++) {
            orders.set(column, kept, orders.get(column, row));
          }
          kept++;
        }
      }
      orders.truncate(kept);
    }
  }
}
