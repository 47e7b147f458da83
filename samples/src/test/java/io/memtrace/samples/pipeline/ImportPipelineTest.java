package io.memtrace.samples.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Observation;
import io.memtrace.Space;
import io.memtrace.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportPipelineTest {
  @Test
  void itCountsEachOrderOnceAndKeepsOnlyTheTotals(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("orders.csv");
    OrderFile.write(file, 5000);
    long cents =
        Files.readAllLines(file).stream()
            .distinct()
            .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(',') + 1)))
            .sum();
    Traffic traffic = new Traffic();

    try (Observation observing = traffic.observe()) {
      assertThat(ImportPipeline.importOrders(file))
          .isEqualTo("Imported 4500 of 5000 orders, worth " + cents + " cents.");
    }

    assertThat(traffic.allocations(Space.HOST).liveBytes()).isEqualTo(200_000 * 8);
  }
}
