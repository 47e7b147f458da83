package io.memtrace.analyzer.scratch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DiskLongsTest {
  @Test
  void valuesSurviveTheMoveFromTheHeapToTheFile() {
    int count = 1_200_000;
    try (DiskLongs longs = new DiskLongs()) {
      LongStream.range(0, count).forEach(i -> longs.add(-7 * i));
      longs.set(count - 1, 5);

      assertThat(LongStream.range(0, count).filter(i -> longs.get(i) != -7 * i))
          .containsExactly(count - 1L);
      assertThat(longs.get(count - 1)).isEqualTo(5);
    }
  }
}
