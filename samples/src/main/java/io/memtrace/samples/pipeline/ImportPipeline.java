package io.memtrace.samples.pipeline;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.samples.Buffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Imports a file of orders: reads it, parses it into columns, drops the repeated orders, and adds
 * up the revenue of each customer. The optional argument is the number of lines.
 */
public final class ImportPipeline {
  private static final int DEFAULT_LINES = 600_000;

  private ImportPipeline() {}

  public static void main(String[] arguments) throws IOException {
    int lines = arguments.length > 0 ? Integer.parseInt(arguments[0]) : DEFAULT_LINES;
    Path file = Files.createTempFile("orders", ".csv");
    try {
      OrderFile.write(file, lines);
      System.out.println(importOrders(file));
    } finally {
      Files.delete(file);
    }
  }

  static String importOrders(Path file) throws IOException {
    try (Scope all = Memtrace.scope("import");
        Orders orders = load(file)) {
      int read = orders.count();
      Duplicates.dropFrom(orders);
      // The totals are the job's result, so they are still held when it ends.
      Buffer totals = addUp(orders);
      long cents = 0;
      for (int customer = 0; customer < OrderFile.CUSTOMERS; customer++) {
        cents += totals.bytes().getLong(customer * Long.BYTES);
      }
      return "Imported " + orders.count() + " of " + read + " orders, worth " + cents + " cents.";
    }
  }

  private static Orders load(Path file) throws IOException {
    try (Scope load = Memtrace.scope("load");
        Buffer text = OrderFile.read(file)) {
      return Orders.parse(text.bytes());
    }
  }

  private static Buffer addUp(Orders orders) {
    try (Scope aggregate = Memtrace.scope("aggregate")) {
      Buffer totals = new Buffer(OrderFile.CUSTOMERS * Long.BYTES);
      for (int row = 0; row < orders.count(); row++) {
        int at = (int) orders.get(Orders.CUSTOMER, row) * Long.BYTES;
        totals.bytes().putLong(at, totals.bytes().getLong(at) + orders.get(Orders.CENTS, row));
      }
      return totals;
    }
  }
}
