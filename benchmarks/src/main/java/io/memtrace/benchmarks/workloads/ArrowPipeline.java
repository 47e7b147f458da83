package io.memtrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.SplittableRandom;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

/**
 * A unit builds a batch of orders, sends it through Arrow's stream format, and keeps the dear ones.
 */
final class ArrowPipeline implements Workload {
  private static final int ROWS = 4096;
  private static final int BATCHES = 50;
  private static final byte[] NAME = "a customer's name".getBytes(UTF_8);

  private final BufferAllocator allocator = new RootAllocator();
  private final SplittableRandom random = new SplittableRandom(1);
  private final ByteArrayOutputStream wire = new ByteArrayOutputStream();

  @Override
  public int step() throws IOException {
    for (int i = 0; i < BATCHES; i++) {
      sendAndFilter();
    }
    return BATCHES;
  }

  private void sendAndFilter() throws IOException {
    wire.reset();
    try (VectorSchemaRoot orders = orders();
        ArrowStreamWriter writer = new ArrowStreamWriter(orders, null, wire)) {
      writer.writeBatch();
    }
    try (ArrowStreamReader reader =
            new ArrowStreamReader(new ByteArrayInputStream(wire.toByteArray()), allocator);
        VectorSchemaRoot dear =
            VectorSchemaRoot.create(reader.getVectorSchemaRoot().getSchema(), allocator)) {
      if (!reader.loadNextBatch() || filter(reader.getVectorSchemaRoot(), dear) == 0) {
        throw new IllegalStateException("the batch came back empty");
      }
    }
  }

  private VectorSchemaRoot orders() {
    BigIntVector ids = new BigIntVector("id", allocator);
    Float8Vector prices = new Float8Vector("price", allocator);
    VarCharVector names = new VarCharVector("name", allocator);
    for (int row = 0; row < ROWS; row++) {
      ids.setSafe(row, random.nextLong());
      prices.setSafe(row, random.nextDouble());
      names.setSafe(row, NAME, 0, random.nextInt(NAME.length));
    }
    VectorSchemaRoot orders = VectorSchemaRoot.of(ids, prices, names);
    orders.setRowCount(ROWS);
    return orders;
  }

  private static int filter(VectorSchemaRoot from, VectorSchemaRoot to) {
    Float8Vector prices = (Float8Vector) from.getVector("price");
    int kept = 0;
    for (int row = 0; row < from.getRowCount(); row++) {
      if (prices.get(row) > 0.5) {
        for (int column = 0; column < 3; column++) {
          to.getVector(column).copyFromSafe(row, kept, from.getVector(column));
        }
        kept++;
      }
    }
    to.setRowCount(kept);
    return kept;
  }

  @Override
  public void close() {
    allocator.close();
  }
}
