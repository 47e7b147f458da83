package io.memtrace.agent.natives;

import io.memtrace.internal.ledger.Account;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * The calls that the C library has counted and the ledger does not have yet: one row for each path,
 * library and space, or for each of their sites, laid out as {@code struct change}. A row is
 * cleared only once the ledger has it, so a full heap delays a change and loses none.
 */
final class NativeChanges {
  private static final int SPACE = 0;
  private static final int LIBRARY = 1;
  private static final int PATH = 2;
  private static final int FIRST_FIGURE = 3;
  private static final int FAILURES = 9;
  private static final int LAST_FAILED_BYTES = 10;
  private static final int STACK = 11;
  private static final int ESTIMATED = 12;
  private static final int FIELDS = 13;

  private final LongBuffer rows;

  NativeChanges(ByteBuffer memory) {
    rows = memory.order(ByteOrder.nativeOrder()).asLongBuffer();
  }

  int space(int row) {
    return (int) get(row, SPACE);
  }

  int library(int row) {
    return (int) get(row, LIBRARY);
  }

  int path(int row) {
    return (int) get(row, PATH);
  }

  long failures(int row) {
    return get(row, FAILURES);
  }

  long lastFailedBytes(int row) {
    return get(row, LAST_FAILED_BYTES);
  }

  int stack(int row) {
    return (int) get(row, STACK);
  }

  boolean isEstimated(int row) {
    return get(row, ESTIMATED) != 0;
  }

  boolean hasFigures(int row) {
    long any = 0;
    for (int field = FIRST_FIGURE; field < FAILURES; field++) {
      any |= get(row, field);
    }
    return any != 0;
  }

  Account.Balance figures(int row) {
    long[] figures = new long[FAILURES - FIRST_FIGURE];
    rows.get(row * FIELDS + FIRST_FIGURE, figures);
    return new Account.Balance(
        0, figures[0], figures[1], figures[2], figures[3], figures[4], figures[5], 0, 0);
  }

  void clearFigures(int row) {
    for (int field = FIRST_FIGURE; field < FAILURES; field++) {
      rows.put(row * FIELDS + field, 0);
    }
  }

  void clearFailures(int row) {
    rows.put(row * FIELDS + FAILURES, 0);
  }

  private long get(int row, int field) {
    return rows.get(row * FIELDS + field);
  }
}
