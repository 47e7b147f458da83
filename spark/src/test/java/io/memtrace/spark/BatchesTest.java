package io.memtrace.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchesTest {
  @Test
  void theLargestItemsGoToDifferentBatches() {
    assertThat(Batches.of(List.of(1L, 90L, 2L, 80L, 3L), size -> size, 2))
        .containsExactly(List.of(90L, 3L, 1L), List.of(80L, 2L));
  }

  @Test
  void noBatchIsEmpty() {
    assertThat(Batches.of(List.of(7L), size -> size, 8)).containsExactly(List.of(7L));
    assertThat(Batches.of(List.<Long>of(), size -> size, 8)).isEmpty();
  }

  @Test
  void manyItemsOrManyBytesMakeMoreBatchesThanAskedFor() {
    assertThat(Batches.of(Collections.nCopies(1000, 1L), size -> size, 2)).hasSize(10);
    assertThat(Batches.of(Collections.nCopies(12, 128L << 20), size -> size, 2)).hasSize(6);
  }
}
